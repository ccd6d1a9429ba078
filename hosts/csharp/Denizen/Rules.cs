using System;
using System.Numerics;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;
using static Denizen.Native;

namespace Denizen
{
    /// <summary>Sets the answer of each line that the game wants to decide.</summary>
    public delegate void SightRule(Span<SightLine> lines);

    /// <summary>Changes blows before they land.</summary>
    public delegate void DamageRule(Span<Blow> blows);

    /// <summary>The game's own rules. Those that are left null are Denizen's.</summary>
    public struct Rules
    {
        public SightRule? See { get; set; }
        public DamageRule? Damage { get; set; }
    }

    /// <summary>A line from one's eyes to another's.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct SightLine
    {
        private DenizenSightLine line;

        public Id Observer => new Id(line.observer);
        public Id Target => new Id(line.target);
        public Vector3 From => line.from;
        public Vector3 To => line.to;
        public Sight Answer { get => (Sight)line.answer; set => line.answer = (uint)value; }
    }

    /// <summary>A blow that is about to land.</summary>
    public struct Blow
    {
        public Id Target { get; }
        public Id By { get; }
        public string DamageType { get; }
        public float Amount { get; set; }
        public HitGroup Group { get; set; }
        public Vector3 Push { get; set; }

        internal unsafe Blow(in DenizenBlow lent) => (Target, By, DamageType, Amount, Group, Push) =
            (new Id(lent.target), new Id(lent.by), Lent.Text(lent.damage_type), lent.amount, (HitGroup)lent.group,
                lent.push);
    }

    internal partial struct DenizenBlow : ILent<Blow>
    {
        public Blow Copy() => new Blow(this);
    }

    /// <summary>IL2CPP and Mono's ahead-of-time compiler know this by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type callback) => Callback = callback;

        public Type Callback { get; }
    }

    public sealed unsafe partial class World
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Callback(void* context, void* items, nuint count);

        // IL2CPP lets native code call only static methods. The library holds their addresses, so these keep them alive.
        private static readonly Callback SeeCallback = See, DamageCallback = Judge;

        // The library calls back on the thread that steps.
        [ThreadStatic] private static World? stepping;
        private Rules rules;
        private ExceptionDispatchInfo? thrownByRule;

        /// <summary>
        /// Has later steps ask the game's own rules, in batches on the thread that steps. The world is busy meanwhile.
        /// If a rule throws, the step runs to its end, and then throws that.
        /// </summary>
        public void SetRules(Rules rules)
        {
            var desc = new DenizenRules
            {
                size = SizeOf<DenizenRules>(),
                see = rules.See == null ? null : AddressOf(SeeCallback), line_size = SizeOf<DenizenSightLine>(),
                damage = rules.Damage == null ? null : AddressOf(DamageCallback), blow_size = SizeOf<DenizenBlow>(),
            };
            Check(denizen_world_set_rules(Handle, &desc));
            this.rules = rules;
        }

        private static void* AddressOf(Callback callback) => (void*)Marshal.GetFunctionPointerForDelegate(callback);

        [MonoPInvokeCallback(typeof(Callback))]
        private static void See(void* context, void* items, nuint count)
        {
            try
            {
                stepping!.rules.See!(new Span<SightLine>(items, (int)count));
            }
            catch (Exception thrown)
            {
                Keep(thrown);
            }
        }

        [MonoPInvokeCallback(typeof(Callback))]
        private static void Judge(void* context, void* items, nuint count)
        {
            try
            {
                var lent = (DenizenBlow*)items;
                var blows = Lent.ToArray<DenizenBlow, Blow>(lent, count);
                stepping!.rules.Damage!(blows);
                for (var index = 0; index < blows.Length; index++)
                {
                    lent[index].amount = blows[index].Amount;
                    lent[index].group = (uint)blows[index].Group;
                    lent[index].push = blows[index].Push;
                }
            }
            catch (Exception thrown)
            {
                Keep(thrown);
            }
        }

        // An exception must not unwind through the library.
        private static void Keep(Exception thrown) => stepping!.thrownByRule ??= ExceptionDispatchInfo.Capture(thrown);

        // A rule may step another world, so this gives the one to go back to.
        private World? BeginStep()
        {
            var outer = stepping;
            stepping = this;
            return outer;
        }

        private void EndStep(Status status)
        {
            Check(status);
            Interlocked.Exchange(ref thrownByRule, null)?.Throw();
        }
    }
}
