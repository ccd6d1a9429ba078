using System.Numerics;
using static Denizen.Native;

namespace Denizen
{
    /// <summary>Something for an NPC to do in place of its own brain. Each method returns a changed copy.</summary>
    public struct Order
    {
        private DenizenOrderDesc desc;
        private string? part, then, otherwise, thenEnter;

        private Order(OrderKind kind, Vector3 point = default, Id target = default, float angle = 0, float seconds = 0)
            : this() =>
            desc = new DenizenOrderDesc
            {
                size = SizeOf<DenizenOrderDesc>(), kind = (uint)kind, point = point, target = target.Number,
                angle = angle, seconds = seconds,
            };

        /// <summary>Go to a point.</summary>
        public static Order MoveTo(Vector3 point) => new Order(OrderKind.MoveTo, point);

        /// <summary>Go to someone, who may be moving.</summary>
        public static Order Approach(Id target) => new Order(OrderKind.Approach, target: target);

        /// <summary>Go to the side of someone that is so far anticlockwise from the way that they face.</summary>
        public static Order Flank(Id target, float degrees) =>
            new Order(OrderKind.Flank, target: target, angle: degrees);

        /// <summary>Stand still for a time.</summary>
        public static Order Idle(float seconds) => new Order(OrderKind.Idle, seconds: seconds);

        /// <summary>Run one of the kind's parts, once.</summary>
        public static Order Perform(string part) => new Order(OrderKind.Perform) { part = part };

        /// <summary>Going to someone ends between these distances: within 5 yards by default.</summary>
        public readonly Order Within(float least, float most)
        {
            var copy = this;
            (copy.desc.least_range, copy.desc.most_range) = (least, most);
            return copy;
        }

        /// <summary>It moves at this many metres per second.</summary>
        public readonly Order AtSpeed(float speed) { var copy = this; copy.desc.speed = speed; return copy; }

        /// <summary>It gives up after a time.</summary>
        public readonly Order WithTimeout(float seconds) { var copy = this; copy.desc.timeout = seconds; return copy; }

        /// <summary>It keeps control once it is done, until the NPC is released or given another order.</summary>
        public readonly Order AndStay() { var copy = this; copy.desc.stays = true; return copy; }

        /// <summary>It has a scene's rank, so that ordinary orders do not displace it.</summary>
        public readonly Order AsScene() { var copy = this; copy.desc.is_scene = true; return copy; }

        /// <summary>Calls one of the kind's handlers if it is done.</summary>
        public readonly Order Then(string handler) { var copy = this; copy.then = handler; return copy; }

        /// <summary>Calls one of the kind's handlers if it ends any other way.</summary>
        public readonly Order Otherwise(string handler) { var copy = this; copy.otherwise = handler; return copy; }

        /// <summary>Enters a state if it is done.</summary>
        public readonly Order ThenEnter(string state) { var copy = this; copy.thenEnter = state; return copy; }

        internal readonly unsafe DenizenOrderDesc Describe(Texts texts)
        {
            var whole = desc;
            whole.part = texts.Hold(part);
            whole.then = texts.Hold(then);
            whole.otherwise = texts.Hold(otherwise);
            whole.then_enter = texts.Hold(thenEnter);
            return whole;
        }
    }

    public sealed unsafe partial class World
    {
        /// <summary>Gives an NPC an order, which displaces its brain and any earlier order.</summary>
        /// <returns>The "order" of the one <see cref="EventKind.OrderEnded"/> that follows.</returns>
        public OrderId Order(Id npc, Order order)
        {
            using var texts = new Texts();
            var desc = order.Describe(texts);
            ulong number;
            Check(denizen_world_order(Handle, npc.Number, &desc, &number));
            return new OrderId(number);
        }

        /// <summary>Holds an NPC, as a net does. It does nothing until it is released.</summary>
        public void Hold(Id npc) => Check(denizen_world_hold(Handle, npc.Number));

        /// <summary>Gives an NPC back to its own brain, from an order, a scene or a hold.</summary>
        public void Release(Id npc) => Check(denizen_world_release(Handle, npc.Number));

        /// <summary>Changes the state of an NPC's outermost machine, which cancels an order.</summary>
        public void SetState(Id npc, string state) => Check(denizen_world_set_state(Handle, npc.Number, state));
    }
}
