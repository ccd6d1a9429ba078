using System.Collections.Generic;
using static Denizen.Native;

namespace Denizen
{
    public sealed unsafe partial class World
    {
        /// <summary>An NPC's threat table, in order of entry.</summary>
        public IReadOnlyList<Threat> GetThreats(Id npc)
        {
            using var loan = Handle.Borrow();
            DenizenThreat* threats;
            nuint count;
            Check(denizen_world_threats(Handle, npc.Number, SizeOf<DenizenThreat>(), &threats, &count));
            return Lent.ToArray<DenizenThreat, Threat>(threats, count);
        }

        /// <summary>Adds to someone's threat on an NPC, or takes from it down to 0.</summary>
        public void AddThreat(Id npc, Id about, float amount) =>
            Check(denizen_world_add_threat(Handle, npc.Number, about.Number, amount));

        /// <summary>Empties an NPC's threat table.</summary>
        public void ClearThreat(Id npc) => Check(denizen_world_clear_threat(Handle, npc.Number));

        /// <summary>Raises someone to an NPC's highest threat, and makes them its target for a time.</summary>
        public void Taunt(Id npc, Id by, float seconds) =>
            Check(denizen_world_taunt(Handle, npc.Number, by.Number, seconds));

        /// <summary>One of the variables that an NPC's kind declares.</summary>
        public Value GetVar(Id npc, string name)
        {
            using var loan = Handle.Borrow();
            DenizenValue value;
            Check(denizen_world_var(Handle, npc.Number, name, &value));
            return new Value(value);
        }

        /// <summary>All of an NPC's variables.</summary>
        public Fields GetVars(Id npc)
        {
            using var loan = Handle.Borrow();
            DenizenField* vars;
            nuint count;
            Check(denizen_world_vars(Handle, npc.Number, &vars, &count));
            return new Fields(vars, count);
        }

        /// <summary>Changes one of an NPC's variables.</summary>
        public void SetVar(Id npc, string name, Value value)
        {
            using var texts = new Texts();
            var given = value.Describe(texts);
            Check(denizen_world_set_var(Handle, npc.Number, name, &given));
        }

        /// <summary>Whether a named condition or signal held at the start of an NPC's last think.</summary>
        public bool Is(Id npc, string condition)
        {
            bool holds;
            Check(denizen_world_condition(Handle, npc.Number, condition, &holds));
            return holds;
        }

        /// <summary>The names of all the conditions and signals that held then.</summary>
        public IReadOnlyList<string> GetConditions(Id npc)
        {
            using var loan = Handle.Borrow();
            DenizenName* names;
            nuint count;
            Check(denizen_world_conditions(Handle, npc.Number, &names, &count));
            return Lent.ToArray<DenizenName, string>(names, count);
        }

        /// <summary>
        /// Sets a condition that an NPC's kind declares as a signal, and has it think in the next step.
        /// </summary>
        public void Signal(Id npc, string signal) => Check(denizen_world_signal(Handle, npc.Number, signal));
    }
}
