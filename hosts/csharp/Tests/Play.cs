/// <summary>Players, damage, orders, minds, tasks and rules.</summary>
sealed class Play : Case
{
    public void AnActorIsAddedAndMoved()
    {
        var id = World.AddActor(new() { Name = "Zoë", Key = 9, Health = 70, Level = 4, Radius = 0.5f, Height = 2 });
        World.MoveActor(id, new(3, 0, 4), 90);
        var it = World.Get(id);
        Same((it.Name, it.Health, it.Level, it.Yaw, it.Radius, it.IsPlayer), ("Zoë", 70f, 4, 90f, 0.5f, true));
        Same((World.Find("Zoë"), World.FindKey(9), it.Position), (id, id, new Vector3(3, 0, 4)));
        Check(World.Find("nobody").IsNobody);
        World.Teleport(id, new(5, 0, 5));
        Near(World.Get(id).Position, new(5, 0, 5), 0);
    }

    public void ASoundAlertsAMonster()
    {
        var brute = Spawn("brute", 5, 5);
        Run(10);
        Same(World.Get(brute).State, "idle");
        World.Emit(StimulusKind.Combat, Vector3.Zero, 20);
        Run(10);
        Same(World.Get(brute).State, "alert");
    }

    public void DamageHurtsAndKills()
    {
        var (dummy, player) = (Spawn("dummy"), AddPlayer(5, 5));
        World.Damage(dummy, 10,
            new() { By = player, DamageType = "slash", Group = HitGroup.Head, Position = Vector3.UnitY });
        var blow = Await(EventKind.Damaged).Details;
        Check(World.ReadEvents().ToArray().Any(it => it.Details["effect"].Text == "blood"));
        World.Heal(dummy, 5);
        Same(World.Get(dummy).Health, 35);
        World.SetHealth(dummy, 0);
        Same(Await(EventKind.Died).Id, dummy);
        // An event that was kept outlives later reads.
        Same((blow["amount"].Number, blow["by"].Id, blow["damage_type"].Text), (20.0, player, "slash"));
        World.Resurrect(dummy);
        Check(World.Get(dummy).IsAlive);
    }

    public void AnOrderMovesAnNpcWhosePoseFollows()
    {
        var dummy = Spawn("dummy");
        var order = World.Order(dummy, Order.MoveTo(new(6, 0, 0)).AtSpeed(3).AndStay());
        Run(20);
        var pose = World.ReadPoses()[0];
        Same((pose.Id, pose.Clip.Name), (dummy, "run"));
        Near(pose.Velocity, new(3, 0, 0), 0.1f);
        var ended = Await(EventKind.OrderEnded).Details;
        Same((ended["order"].OrderId, ended["outcome"].Text, World.Get(dummy).Layer), (order, "done", "order"));
        World.Hold(dummy);
        Same(World.Get(dummy).Layer, "held");
        World.Release(dummy);
        Same(World.Get(dummy).Layer, "own");
    }

    public void OrdersFlankIdleAndTimeOut()
    {
        var (dummy, player) = (Spawn("dummy", 9, 4), AddPlayer(4, 2));
        World.Order(dummy, Order.Flank(player, 180).Within(1.5f, 2.5f).ThenEnter("alarmed"));
        Await(EventKind.OrderEnded);
        Near(World.Get(dummy).Position, new(2, 0, 2), 1.5f);
        Run(5);
        Same(World.Get(dummy).State, "alarmed");
        World.Order(dummy, Order.Idle(9).WithTimeout(1));
        Same(Await(EventKind.OrderEnded).Details["outcome"].Text, "timed_out");
        Refused(Status.UnknownName, () => World.Order(dummy, Order.Perform("jig")), "jig");
    }

    public void ASteadyReadOfPosesAllocatesNothing()
    {
        Spawn("dummy");
        Run(5);
        World.ReadPoses();
        var before = GC.GetAllocatedBytesForCurrentThread();
        var clip = World.ReadPoses()[0].Clip.Name;
        Same((GC.GetAllocatedBytesForCurrentThread() - before, clip), (0L, "idle"));
    }

    public void TheGameMovesABody()
    {
        var puppet = Spawn("puppet");
        World.Order(puppet, Order.MoveTo(new(3, 0, 0)));
        for (var tick = 0; tick < 60; tick++)
        {
            World.Step();
            World.ReportBody(puppet, World.Get(puppet).Position + World.Get(puppet).Velocity / 30);
        }
        Near(World.Get(puppet).Position, new(3, 0, 0));
    }

    public void ThreatIsSetAndRead()
    {
        var (witch, tank, rogue) = (Spawn("witch"), AddPlayer(3, 0), AddPlayer(0, 3));
        World.AddThreat(witch, rogue, 40);
        Same(World.GetThreats(witch).Select(row => (row.About, row.Amount)).Single(), (rogue, 40f));
        World.Taunt(witch, tank, 3);
        Run(5);
        Same(World.Get(witch).Enemy, tank);
        World.ClearThreat(witch);
        Same(World.GetThreats(witch).Count, 0);
    }

    public void VariablesAndConditionsAreSetAndRead()
    {
        var dummy = World.Spawn(new("dummy") { Vars = { ["word"] = "bye" } });
        Same((World.GetVar(dummy, "word").Text, World.GetVars(dummy).Count()), ("bye", 4));
        foreach (var value in new Value[] { true, 2.5, "señor", Vector3.One, dummy, default })
        {
            World.SetVar(dummy, "friend", value);
            var found = World.GetVars(dummy)["friend"];
            Same((found.Kind, found.ToString()), (value.Kind, value.ToString()));
        }
        Run(5);
        Check(!World.Is(dummy, "cheerful"));
        World.SetVar(dummy, "mood", 9);
        Run(5);
        Check(World.Is(dummy, "cheerful") && World.GetConditions(dummy).Contains("cheerful"));
        World.Signal(dummy, "alarm");
        Same(Await(EventKind.State).Details["to"].Text, "alarmed");
        World.SetState(dummy, "calm");
        Run(5);
        Same(World.Get(dummy).State, "calm");
    }

    Request NextRequest()
    {
        World.Step();
        for (var tick = 0; tick < 10 && World.ReadRequests().IsEmpty; tick++) World.Step();
        return World.ReadRequests().ToArray().Single();
    }

    public void TheGameCarriesOutATask()
    {
        var juggler = Spawn("juggler");
        var start = NextRequest();
        Same((start.IsStart, start.Id.Npc, start.Task, start.Arguments["balls"].Number), (true, juggler, "juggle",
            3.0));
        using var busy = World.TakeSnapshot();
        World.Finish(start.Id);
        Same((NextRequest().StopReason, World.Get(juggler).State), ("done", "proud"));
        Refused(Status.StaleId, () => World.Finish(start.Id));

        World.Restore(busy);
        Check(NextRequest().IsResumed);
        World.Fail(start.Id, "dropped one");
        Same((NextRequest().StopReason, World.Get(juggler).State), ("failed", "sorry"));
    }

    public void TheGameDecidesSightAndDamage()
    {
        var (archer, player) = (Spawn("archer"), AddPlayer(6, 0));
        void SeeNothing(Span<SightLine> lines)
        {
            Same((lines[0].Observer, lines[0].Target), (archer, player));
            Refused(Status.Busy, World.Step);
            lines[0].Answer = Sight.Blocked;
        }
        World.SetRules(new() { See = SeeNothing });
        GC.Collect();
        Run(30);
        Check(World.Get(archer).Enemy.IsNobody);

        World.SetRules(new() { Damage = blows => (blows[0].Amount, blows[0].Group) = (33, HitGroup.Chest) });
        Await(EventKind.Launched);
        Same(World.ReadProjectiles()[0].Weapon, "dart");
        Await(EventKind.Damaged);
        Same(World.Get(player).Health, 67);
    }

    public void ARuleThatThrowsDoesSoAfterTheStep()
    {
        var (archer, player) = (Spawn("archer"), AddPlayer(6, 0));
        World.SetRules(new() { See = _ => throw new TimeoutException() });
        Throws<TimeoutException>(() => Run(30));
        World.SetRules(default);
        Run(30);
        Same(World.Get(archer).Enemy, player);
    }
}
