using System.Numerics;
using static Denizen.Native;

namespace Denizen
{
    /// <summary>The rest of a sound or a scent.</summary>
    public struct StimulusOptions
    {
        /// <summary>Who made it, and so does not notice it.</summary>
        public Id Source { get; set; }
        /// <summary>How long it lasts: 0.3 by default.</summary>
        public float Seconds { get; set; }
    }

    /// <summary>The rest of a blow that the game deals.</summary>
    public struct DamageOptions
    {
        public Id By { get; set; }
        /// <summary>Such as "slash", "bullet" or "blast".</summary>
        public string? DamageType { get; set; }
        public HitGroup Group { get; set; }
        /// <summary>Where it draws blood. By default it draws none.</summary>
        public Vector3? Position { get; set; }
        /// <summary>The velocity that it throws an NPC with.</summary>
        public Vector3 Push { get; set; }
    }

    public sealed unsafe partial class World
    {
        /// <summary>Says where an actor's feet are, and which way it faces.</summary>
        public void MoveActor(Id actor, Vector3 to, float yaw) =>
            Check(denizen_world_move_actor(Handle, actor.Number, to, yaw));

        /// <summary>Says where a host-driven NPC got to, once the game has moved it by its velocity.</summary>
        public void ReportBody(Id npc, Vector3 at) => Check(denizen_world_report_body(Handle, npc.Number, at));

        /// <summary>Puts an NPC or an actor somewhere else at once. An NPC keeps its goal.</summary>
        public void Teleport(Id id, Vector3 to) => Check(denizen_world_teleport(Handle, id.Number, to));

        /// <summary>Makes a sound or a scent for NPCs to notice within a radius.</summary>
        public void Emit(StimulusKind kind, Vector3 position, float radius, StimulusOptions options = default)
        {
            var desc = new DenizenStimulusDesc
            {
                size = SizeOf<DenizenStimulusDesc>(), kind = (uint)kind, position = position, radius = radius,
                source = options.Source.Number, seconds = options.Seconds,
            };
            Check(denizen_world_emit(Handle, &desc));
        }

        /// <summary>Hurts someone at once. It does not go through the game's own rules.</summary>
        public void Damage(Id target, float amount, DamageOptions options = default)
        {
            using var texts = new Texts();
            DenizenVec3 wound = options.Position.GetValueOrDefault();
            var desc = new DenizenDamageDesc
            {
                size = SizeOf<DenizenDamageDesc>(), target = target.Number, amount = amount, by = options.By.Number,
                damage_type = texts.Hold(options.DamageType), group = (uint)options.Group,
                position = options.Position.HasValue ? &wound : null, push = options.Push,
            };
            Check(denizen_world_damage(Handle, &desc));
        }

        /// <summary>Gives someone living health, up to their full health. The healer gains threat by it.</summary>
        public void Heal(Id target, float amount, Id by = default) =>
            Check(denizen_world_heal(Handle, target.Number, amount, by.Number));

        /// <summary>Sets the health of someone living. At 0 they die.</summary>
        public void SetHealth(Id id, float health) => Check(denizen_world_set_health(Handle, id.Number, health));

        /// <summary>Brings someone back to life with full health.</summary>
        public void Resurrect(Id id) => Check(denizen_world_resurrect(Handle, id.Number));

        /// <summary>Sends an input, in the next step, to every entity that the target then matches.</summary>
        public void Fire(string target, string input, string parameter = "", Id activator = default) =>
            Check(denizen_world_fire(Handle, target, input, parameter, activator.Number));

        /// <summary>Ends one of the game's tasks as done. One that has stopped is stale.</summary>
        public void Finish(TaskId task) => Answer(task, null);

        /// <summary>Ends one of the game's tasks as failed.</summary>
        public void Fail(TaskId task, string reason) => Answer(task, reason ?? "");

        private void Answer(TaskId task, string? failure) =>
            Check(denizen_world_answer(Handle, new DenizenTaskId { npc = task.Npc.Number, serial = task.Serial },
                failure));
    }
}
