using System;
using System.Numerics;
using static Denizen.Native;

namespace Denizen
{
    /// <summary>The game's own geometry, gathered for <see cref="Project.Build"/>, which checks it.</summary>
    public sealed unsafe class Level : IDisposable
    {
        internal readonly LevelHandle Handle;

        public Level() => Check(denizen_level_new(out Handle));

        /// <summary>Adds solid triangles, each of three indices, wound anticlockwise as seen from outside.</summary>
        public void AddMesh(ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices)
        {
            fixed (Vector3* points = vertices)
            fixed (int* corners = indices)
                Check(denizen_level_add_mesh(
                    Handle, (DenizenVec3*)points, (nuint)vertices.Length, (uint*)corners, Triangles(indices)));
        }

        /// <summary>Gives it the game's own navmesh. That serves every kind, and nothing is baked.</summary>
        public void SetNavmesh(ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices)
        {
            fixed (Vector3* points = vertices)
            fixed (int* corners = indices)
                Check(denizen_level_set_navmesh(
                    Handle, (DenizenVec3*)points, (nuint)vertices.Length, (uint*)corners, Triangles(indices)));
        }

        /// <summary>Adds a solid block between two opposite corners.</summary>
        public void AddBlock(Vector3 corner, Vector3 opposite) =>
            Check(denizen_level_add_block(Handle, corner, opposite));

        /// <summary>Adds a door that is between two corners when shut, and is moved by a slide when open.</summary>
        public void AddDoor(string name, Vector3 corner, Vector3 opposite, Vector3 slide) =>
            Check(denizen_level_add_door(Handle, name, corner, opposite, slide));

        /// <summary>Sets the size of players, and of kinds that give none: 0.4 by 1.8 by default.</summary>
        public void SetUsualBody(float radius, float height) =>
            Check(denizen_level_set_usual_body(Handle, radius, height));

        public void Dispose() => Handle.Dispose();

        private static nuint Triangles(ReadOnlySpan<int> indices) => indices.Length % 3 == 0
            ? (nuint)(indices.Length / 3)
            : throw new ArgumentException("Each triangle needs three indices.", nameof(indices));
    }
}
