using System;
using System.Numerics;

namespace Denizen
{
    /// <summary>How to draw an NPC in this frame.</summary>
    public readonly struct Pose
    {
        public Id Id { get; }
        public ulong Key { get; }
        /// <summary>Of its feet.</summary>
        public Vector3 Position { get; }
        public float Yaw { get; }
        public float Scale { get; }
        public Vector3 Velocity { get; }
        /// <summary>The same, as forwards, up and right, for blending a strafe.</summary>
        public Vector3 LocalVelocity { get; }
        /// <summary>What its whole body plays.</summary>
        public Clip Clip { get; }
        /// <summary>The clip that is giving way to that.</summary>
        public Clip Fading { get; }
        /// <summary>What its upper body plays over those.</summary>
        public Clip Upper { get; }
        /// <summary>The point that it aims at.</summary>
        public Vector3? Aim { get; }
        /// <summary>What it is crossing.</summary>
        public Link Link { get; }
        /// <summary>Each body group's choice.</summary>
        public ReadOnlyMemory<byte> BodyGroups { get; }

        internal unsafe Pose(in DenizenPose lent)
        {
            Id = new Id(lent.id);
            Key = lent.key;
            Position = lent.position;
            Yaw = lent.yaw;
            Scale = lent.scale;
            Velocity = lent.velocity;
            LocalVelocity = lent.local_velocity;
            Clip = new Clip(lent.clip);
            Fading = new Clip(lent.fading);
            Upper = new Clip(lent.upper);
            Aim = lent.is_aiming ? lent.aim : (Vector3?)null;
            Link = lent.link;
            BodyGroups = Lent.FewBytes(lent.body_groups, lent.body_group_count);
        }
    }

    internal partial struct DenizenPose : ILent<Pose>
    {
        public Pose Copy() => new Pose(this);
    }

    /// <summary>A clip to show. With none, its name is empty and its weight is 0.</summary>
    public readonly struct Clip
    {
        public string Name { get; }
        /// <summary>How far through it is, from 0 to 1.</summary>
        public float Phase { get; }
        /// <summary>How much of it shows, from 0 to 1.</summary>
        public float Weight { get; }

        internal unsafe Clip(in DenizenClip lent)
        {
            Name = Lent.Text(lent.name);
            Phase = lent.phase;
            Weight = lent.weight;
        }
    }

    /// <summary>Something in flight.</summary>
    public readonly struct Projectile
    {
        /// <summary>No other in its world has it.</summary>
        public ulong Number { get; }
        public string Weapon { get; }
        public Vector3 Position { get; }
        public Vector3 Velocity { get; }

        internal unsafe Projectile(in DenizenProjectile lent)
        {
            Number = lent.number;
            Weapon = Lent.Text(lent.weapon);
            Position = lent.position;
            Velocity = lent.velocity;
        }
    }

    internal partial struct DenizenProjectile : ILent<Projectile>
    {
        public Projectile Copy() => new Projectile(this);
    }
}
