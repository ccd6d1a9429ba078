/// <summary>The methods that are made from the table of calls.</summary>
class Calls : Case
{
    public void AnAuraChangesAStatAndACastLands()
    {
        var (witch, player) = (Spawn("witch"), AddPlayer(4, 0));
        World.ApplyAura(witch, Value.Record(("name", "slow"), ("times", Value.Record(("speed", 0.5)))), player);
        Same(World.GetStat(witch, "speed"), 0.5f);
        Same(World.GetAuras(witch).Items.Single().Text, "slow");
        Refused(Status.UnknownName, () => World.ApplyAura(witch, Value.Record(("name", "a"), ("stunn", true))), "`stun`");
        Check(World.Cast(witch, "bolt", player));
        Run(60);
        Check(World.Get(player).Health <= 75);
    }

    public void AnNpcKeepsItsDayAndItsGroup()
    {
        var idler = Spawn("idler", 2, 2);
        var seat = World.AddSpot(Value.Record(("tag", "seat"), ("at", new Vector3(5, 0, 2))));
        Same(Await(EventKind.Spot).Details["spot"].Id.Number, seat);
        Same(World.GetSpots().Items.Single()["users"].Items.Single().Id, idler);
        World.SetShared("inn", "guests", Value.List("Ann", "Bo"));
        Same(World.GetShared("inn", "guests").ToString(), "[Ann; Bo]");
        World.SetHour(21);
        Same(World.GetHour(), 21f);
        var player = AddPlayer(0, 0);
        World.SetAim(player, Vector3.One);
        Same(World.GetDetails(player)["aim"].Point, Vector3.One);
        World.SetAim(player, null);
        Same(World.GetDetails(player)["aim"].Kind, ValueKind.Nothing);
    }

    public void AnNpcGoesToAnotherWorld()
    {
        using var other = Field.CreateWorld(1);
        var npc = Spawn("dummy");
        World.SetLevel(npc, 12);
        var (arrival, problems) = other.PutNpc(World.TakeNpc(npc), new(3, 0, 3));
        Check(problems.Count == 0);
        Same(other.GetDetails(arrival)["level"].Number, 12.0);
    }

    public void NativeCodeIsGivenOnlyMarkedStaticMethods()
    {
        const System.Reflection.BindingFlags Hidden = System.Reflection.BindingFlags.NonPublic | System.Reflection.BindingFlags.Static;
        var callbacks = typeof(World).GetFields(Hidden).Select(field => field.GetValue(null)).OfType<Delegate>().ToArray();
        Same(callbacks.Length, 2);
        Check(callbacks.All(callback => callback.Target == null && callback.Method.GetCustomAttributes(false)
            .Any(attribute => attribute.GetType().Name == "MonoPInvokeCallbackAttribute")));
    }
}
