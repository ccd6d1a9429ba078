// Leaves out what is above the player, so that the camera sees into the rooms.
shader_type spatial;
render_mode cull_disabled;

uniform float ceiling = 2.4;
varying vec3 place;
varying float upness;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	upness = NORMAL.y;
}

void fragment() {
	if (place.y > ceiling) {
		discard;
	}
	float tile = mod(floor(place.x * 0.5 + 0.01) + floor(place.z * 0.5 + 0.01), 2.0);
	ALBEDO = upness > 0.5 ? vec3(0.4, 0.43, 0.39) + 0.03 * tile + 0.07 * place.y : vec3(0.66, 0.58, 0.48);
	if (!FRONT_FACING) {
		// The inside of a wall that has been cut through, brought forward to cover the floor beneath it.
		ALBEDO = vec3(0.0);
		EMISSION = vec3(0.17, 0.15, 0.14);
	}
	DEPTH = FRAGCOORD.z + (FRONT_FACING ? 0.0 : 0.00002);
}
