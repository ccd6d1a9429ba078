namespace Denizen
{
    /// <summary>Something that happened.</summary>
    public readonly struct Event
    {
        public EventKind Kind { get; }
        public ulong Tick { get; }
        /// <summary>The NPC or actor that it is about.</summary>
        public Id Id { get; }
        /// <summary>The name of the NPC, actor or entity that it is about.</summary>
        public string Name { get; }
        /// <summary>Each kind of event lists their names.</summary>
        public Fields Details { get; }

        internal unsafe Event(in DenizenEvent lent)
        {
            Kind = lent.kind;
            Tick = lent.tick;
            Id = new Id(lent.id);
            Name = Lent.Text(lent.name);
            Details = new Fields(lent.details, lent.detail_count);
        }
    }

    internal partial struct DenizenEvent : ILent<Event>
    {
        public Event Copy() => new Event(this);
    }

    /// <summary>The start or the stop of one of the game's tasks. Each start gets exactly one stop.</summary>
    public readonly struct Request
    {
        public TaskId Id { get; }
        public string Task { get; }
        public Fields Arguments { get; }
        public bool IsStart { get; }
        /// <summary>For a stop: done, failed, interrupted, preempted, died, removed or restored.</summary>
        public string StopReason { get; }
        /// <summary>It was already under way in the snapshot or save that the world has gone back to.</summary>
        public bool IsResumed { get; }

        internal unsafe Request(in DenizenRequest lent)
        {
            Id = new TaskId(new Id(lent.id.npc), lent.id.serial);
            Task = Lent.Text(lent.task);
            Arguments = new Fields(lent.arguments, lent.argument_count);
            IsStart = lent.is_start;
            StopReason = Lent.Text(lent.stop_reason);
            IsResumed = lent.is_resumed;
        }
    }

    internal partial struct DenizenRequest : ILent<Request>
    {
        public Request Copy() => new Request(this);
    }

    /// <summary>Something that was skipped, guessed or restarted.</summary>
    public readonly struct Problem
    {
        public Severity Severity { get; }
        public string Message { get; }
        public string File { get; }
        /// <summary>Counted from 1, or 0 with none.</summary>
        public int Line { get; }

        internal unsafe Problem(in DenizenProblem lent)
        {
            Severity = lent.severity;
            Message = Lent.Text(lent.message);
            File = Lent.Text(lent.file);
            Line = (int)lent.line;
        }
    }

    internal partial struct DenizenProblem : ILent<Problem>
    {
        public Problem Copy() => new Problem(this);
    }

    /// <summary>A world's time.</summary>
    public readonly struct Clock
    {
        /// <summary>The ticks that have run.</summary>
        public ulong Tick { get; }
        /// <summary>The seconds that have run.</summary>
        public double Time { get; }
        public int TickRate { get; }
        /// <summary>
        /// How many times it has been restored, loaded or reloaded. No event tells who came or went then.
        /// </summary>
        public ulong Jumps { get; }

        internal Clock(in DenizenClock lent)
        {
            Tick = lent.tick;
            Time = lent.time;
            TickRate = (int)lent.tick_rate;
            Jumps = lent.jumps;
        }
    }
}
