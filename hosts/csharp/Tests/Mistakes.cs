/// <summary>Bad input throws, and changes nothing.</summary>
sealed class Mistakes : Case
{
    public void BadInputIsRefused()
    {
        var (gone, dummy, player) = (Spawn("dummy", 5), Spawn("dummy"), AddPlayer(3, 3));
        World.Remove(gone);
        Run(2);
        var before = World.ComputeStateHash();
        Refused(Status.StaleId, () => World.Get(gone));
        Refused(Status.StaleId, () => World.Damage(default, 1));
        Refused(Status.StaleId, () => World.Order(new(ulong.MaxValue), Order.Idle(1)));
        Refused(Status.InvalidValue, () => World.MoveActor(player, new(float.NaN), 0));
        Refused(Status.InvalidValue, () => World.Advance(float.PositiveInfinity));
        Refused(Status.InvalidValue, () => World.SetVar(dummy, "mood", double.NaN));
        Refused(Status.InvalidValue, () => World.Emit((StimulusKind)99, default, 1), "99");
        Refused(Status.InvalidValue, () => World.Order(dummy, default));
        Refused(Status.InvalidValue, () => World.AddActor(new() { Level = -1 }), "level");
        Refused(Status.NullPointer, () => World.Signal(dummy, null!));
        Refused(Status.NullPointer, () => World.Spawn(new(null!)));
        Refused(Status.UnknownName, () => Spawn("dumy"), "`dummy`");
        Refused(Status.UnknownName, () => World.SetPoolActive("rats", true), "rats");
        Refused(Status.UnknownName, () => World.AddPlayer(), "player start");
        Refused(Status.Format, () => World.Load(World.Save().AsSpan(..^9)));
        Refused(Status.Format, () => World.Load([]));
        Same(World.ComputeStateHash(), before);
    }

    public void BadProjectsAreRefused()
    {
        using var level = NewLevel();
        Refused(Status.Io, () => Project.Load("no/such/folder"), "no/such/folder");
        var script = Script.FromText("imp.luau", "(");
        Refused(Status.Script, () => Project.Build(new() { Level = level, Scripts = { script } }), "imp.luau:1");
        Throws<ArgumentException>(() => level.AddMesh([Vector3.Zero], [0, 0]));
        level.AddMesh([Vector3.Zero], [0, 0, -1]);
        Refused(Status.InvalidValue, () => Project.Build(new() { Level = level }));
    }

    public void WhatIsDisposedThrowsAndWhatItGaveLasts()
    {
        Spawn("dummy");
        var snapshot = World.TakeSnapshot();
        var level = NewLevel();
        var everyone = World.ReadEveryone();
        snapshot.Dispose();
        level.Dispose();
        Throws<ObjectDisposedException>(() => World.Restore(snapshot));
        Throws<ObjectDisposedException>(() => Project.Build(new() { Level = level }));
        World.Dispose();
        Throws<ObjectDisposedException>(World.Step);
        Throws<ObjectDisposedException>(() => World.ReadPoses());
        Same(everyone[0].Kind, "dummy");
    }

    public void ARuleMayDisposeItsOwnWorld()
    {
        Spawn("archer");
        AddPlayer(6, 0);
        World.SetRules(new() { See = _ => World.Dispose() });
        Throws<ObjectDisposedException>(() => Run(30));
    }
}
