/// <summary>Paths, obstacles, doors and spawn points.</summary>
sealed class Places : Case
{
    public void APathGoesRoundAWall()
    {
        var route = World.FindPath(new(-4, 0, -9), new(4, 0, -9));
        Check(route is { Status: PathStatus.Complete, Length: > 12, Points.Count: > 2 });
        Near(route.Points[^1].Position, new(4, 0, -9), 0.2f);
        route = World.FindPath(new(-4, 0, -9), new(4, 0, -9), new() { Kind = "dummy", MaxDistance = 5 });
        Check(route is { Status: PathStatus.None, Reason.Length: > 0 });
        Check(!World.HasClearLine(new(-4, 1, -9), new(4, 1, -9)));
        Near(World.FindNearestPoint(new(90, 0, 0))!.Value, new(12, 0, 0), 1);
    }

    public void AnObstacleLengthensAPathWhileItIsInTheWay()
    {
        var pen = World.AddObstacle(Obstacle.Cylinder(2, 2).SeeThrough(), new(0, 0, 4));
        Run(2);
        Check(World.FindPath(new(-3, 0, 4), new(3, 0, 4)).Length > 7);
        Check(World.HasClearLine(new(-3, 1, 4), new(3, 1, 4)));
        World.MoveObstacle(pen, new(8, 0, -4));
        Run(2);
        Check(World.FindPath(new(-3, 0, 4), new(3, 0, 4)).Length < 6.2f);
        World.Remove(pen);
        Refused(Status.StaleId, () => World.Remove(pen));
    }

    public void AnInputOpensADoor()
    {
        World.Fire("gate", "Open", activator: AddPlayer(0, 0));
        var opening = Await(EventKind.Door).Details;
        Check(opening["open"].Flag);
        World.Operate(opening["door"].FixtureId, Operation.Lock);
        Check(World.ReadFixtures() is [{ Name: "gate", Kind: FixtureKind.Door, Openness: 1, IsLocked: true }]);
    }

    public void ASpawnPointBringsItsNpcBackUntilItIsSwitchedOff()
    {
        var point = World.AddSpawnPoint(new("dummy") { Name = "bob" }, 1, 1);
        World.Remove(World.Find("bob"));
        Run(40);
        Check(!World.Find("bob").IsNobody);
        World.SetPointActive(point, false);
        World.Remove(World.Find("bob"));
        Run(40);
        Check(World.Find("bob").IsNobody);
    }

    public void AProjectHasItsOwnNavmeshAndScriptText()
    {
        using var level = NewLevel();
        level.SetNavmesh([new(2, 0, 2), new(2, 0, 6), new(6, 0, 6), new(6, 0, 2)], Quad);
        level.SetUsualBody(0.25f, 1);
        var project = Project.Build(new()
        {
            Level = level, TickRate = 10, Threads = 2,
            Scripts = { Script.FromText("imp.luau", "return npc 'imp' { health = 3 }") },
        });
        Check(project.Kinds.Contains("imp") && project.Problems.Count == 0);
        using var world = project.CreateWorld(1);
        project.Dispose();
        var imp = world.Get(world.Spawn(new("imp") { Position = new(4, 0, 4) }));
        Same((imp.Health, imp.Radius, world.Advance(0.5f)), (3f, 0.25f, 5));
        Same(world.FindPath(new(3, 0, 3), new(-8, 0, 5)).Status, PathStatus.None);
    }
}
