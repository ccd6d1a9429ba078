using System.Net.WebSockets;
using System.Text;

/// <summary>Many worlds, snapshots, saves, feeds and the inspector.</summary>
sealed class Worlds : Case
{
    void StartAFight(World world)
    {
        world.Spawn(new("brute"));
        world.AddActor(new() { Position = new(8, 0, 0) });
        Run(10, world);
    }

    public void WorldsRunAlikeOnManyThreads()
    {
        StartAFight(World);
        Run(50);
        var hashes = new ulong[8];
        Parallel.For(0, hashes.Length, index =>
        {
            using var world = Field.CreateWorld(7);
            StartAFight(world);
            Run(50, world);
            hashes[index] = world.ComputeStateHash();
        });
        Same((hashes.Distinct().Single(), World.ReadEveryone().Length), (World.ComputeStateHash(), 2));
    }

    public void ASnapshotHasTheSameFuture()
    {
        using var snapshot = World.TakeSnapshot();
        StartAFight(World);
        World.TakeSnapshot(into: snapshot);
        Run(20);
        var future = World.ComputeStateHash();
        World.Restore(snapshot);
        Check(World.Clock is { Tick: 10, Jumps: 1, TickRate: 30 });
        Run(20);
        Same(World.ComputeStateHash(), future);
    }

    public void ASaveHasTheSameFutureInAnotherWorld()
    {
        StartAFight(World);
        using var other = Field.CreateWorld(99);
        Same(other.Load(World.Save()).Count, 0);
        Run(20);
        Run(20, other);
        Same(other.ComputeStateHash(), World.ComputeStateHash());
    }

    public void AReloadTellsWhatItDropped()
    {
        Spawn("dummy");
        using var level = NewLevel();
        using var withoutKinds = Project.Build(new() { Level = level });
        Check(World.Reload(withoutKinds).Any(problem => problem.Message.Contains("dummy")));
    }

    public void AMirrorShowsWhatIsInView()
    {
        using var observer = new Observer();
        using var mirror = new Mirror();
        observer.SetView(new(6, 0, 6), 8);
        Spawn("archer", 3, 6);
        AddPlayer(9, 6);
        Spawn("dummy", -10, -10);
        Await(EventKind.Launched);
        observer.Follow(World);
        Run(1);
        mirror.Apply(observer.Update(World));
        Check(mirror.ReadFigures() is [{ Kind: "archer" }, { Faction: "player" }]);
        Check(mirror.ReadProjectiles() is [{ Weapon: "dart" }] && mirror.ReadSolids() is [{ Name: "gate" }]);
        Same(mirror.ReadEvents().ToArray().Count(it => it.Kind == EventKind.Launched), 1);

        Run(1);
        _ = observer.Update(World); // It is lost on the way.
        Run(1);
        Throws<DenizenException>(() => mirror.Apply(observer.Update(World)));
        observer.Restart();
        mirror.Apply(observer.Update(World));
        Same(mirror.Tick, World.Clock.Tick);
    }

    public void ThePagePausesAndChangesAWorldUntilItIsDetached()
    {
        var bob = World.Spawn(new("dummy") { Name = "bob" });
        var url = World.AttachInspector();
        Check(url.IsLoopback);
        using var page = new ClientWebSocket { Options = { Proxy = null } };
        page.ConnectAsync(new($"ws://{url.Authority}/socket"), default).Wait();
        void Ask(string request) =>
            page.SendAsync(Encoding.UTF8.GetBytes(request), WebSocketMessageType.Text, true, default).Wait();
        Ask("""{"do": "pause", "paused": true}""");
        Ask("""{"do": "command", "line": "damage bob 20"}""");
        // A request crosses threads, so it takes real time.
        for (var attempt = 0; attempt < 2000 && World.Get(bob).Health == 50; attempt++)
        {
            Thread.Sleep(5);
            World.Advance(0.01f);
        }
        Same((World.Get(bob).Health, World.Advance(0.5f)), (30f, 0));
        World.DetachInspector();
        Same(World.Advance(0.5f), 15);
    }
}
