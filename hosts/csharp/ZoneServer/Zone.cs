/// <summary>One instance, on the server. Its client learns of it only through the feed's bytes.</summary>
sealed class Zone : IDisposable
{
    public const float TickSeconds = 1f / 30;
    const float ViewRadius = 20, Speed = 3, Reach = 3, BlowDamage = 25;
    const ulong AccountNumber = 1001;

    readonly Project project;
    readonly int number;
    readonly Observer observer = new();
    readonly Bot client = new(AccountNumber);
    World world;
    long bytesSent;
    double nextBlow;

    public Zone(Project project, int number)
    {
        (this.project, this.number) = (project, number);
        world = project.CreateWorld((ulong)number);
        world.AddActor(new Actor { Name = "bot", Key = AccountNumber, Health = 500, Position = new(0, 0, 6.5f) });
        world.AddSpawnPoint(new Spawn("melon") { Name = "wild_melon", Position = new(3, 0, 8) }, 4, 6);
    }

    public Uri Inspect() => world.AttachInspector();

    public void Tick()
    {
        var player = world.Get(world.FindKey(AccountNumber));
        var before = world.Clock.Time;
        world.Advance(TickSeconds);
        var passed = (float)(world.Clock.Time - before);

        observer.SetView(player.Position, ViewRadius);
        var update = observer.Update(world);
        bytesSent += update.Length;
        var target = client.Receive(update);
        if (!target.IsNobody && player.IsAlive && passed > 0) Attack(player, target, passed);
    }

    // The client only names a target. The server walks its player there, and decides whether a blow lands.
    void Attack(Someone player, Id targetId, float seconds)
    {
        var target = world.Get(targetId);
        if (Vector3.Distance(player.Position, target.Position) > Reach)
        {
            var route = world.FindPath(player.Position, target.Position);
            if (route.Points.Count < 2) return;
            var way = route.Points[1].Position - player.Position;
            var stride = way * Math.Min(1, Speed * seconds / Math.Max(way.Length(), 0.001f));
            world.MoveActor(player.Id, player.Position + stride, float.RadiansToDegrees(MathF.Atan2(-way.Z, way.X)));
        }
        else if (world.Clock.Time >= nextBlow)
        {
            nextBlow = world.Clock.Time + 1;
            world.Emit(StimulusKind.Combat, player.Position, radius: 10, new() { Source = player.Id });
            world.Damage(targetId, BlowDamage, new() { By = player.Id, DamageType = "slash" });
        }
    }

    /// <summary>Returns the size of the save. Respawn timers are in it.</summary>
    public int Restart()
    {
        var save = world.Save();
        world.Dispose();
        world = project.CreateWorld((ulong)number);
        foreach (var problem in world.Load(save)) Console.WriteLine($"zone {number}: {problem.Message}");
        observer.Restart();
        return save.Length;
    }

    public void PrintNews()
    {
        while (client.News.TryDequeue(out var line)) Console.WriteLine($"zone {number}: {line}");
    }

    public override string ToString() => $"zone {number}: {world.Clock.Tick} ticks, {bytesSent} bytes sent";

    public void Dispose()
    {
        world.Dispose();
        observer.Dispose();
        client.Dispose();
    }
}
