using System.Runtime.CompilerServices;

/// <summary>What the tests share: checks, and a small project of the game's own triangles and kinds.</summary>
abstract class Case : IDisposable
{
    protected static readonly int[] Quad = [0, 1, 2, 0, 2, 3];

    protected static Project Field { get; private set; } = null!;

    protected World World { get; } = Field.CreateWorld(7);

    public static void BuildField(string kinds)
    {
        using var level = NewLevel();
        Field = Project.Build(new() { Level = level, Scripts = { Script.FromFile(kinds) } });
    }

    /// <summary>A floor 24 m square, with a wall along x = 0 from z = -12 to -4, and a door in a corner.</summary>
    protected static Level NewLevel()
    {
        var level = new Level();
        level.AddMesh([new(-12, 0, -12), new(-12, 0, 12), new(12, 0, 12), new(12, 0, -12)], Quad);
        level.AddBlock(new(-0.5f, 0, -12), new(0.5f, 3, -4));
        level.AddDoor("gate", new(9, 0, 10), new(11, 2.5f, 10.2f), new(0, 2.5f, 0));
        return level;
    }

    protected Id Spawn(string kind, float x = 0, float z = 0) => World.Spawn(new(kind) { Position = new(x, 0, z) });

    protected Id AddPlayer(float x, float z) => World.AddActor(new() { Position = new(x, 0, z) });

    protected void Run(int ticks, World? world = null)
    {
        while (ticks-- > 0) (world ?? World).Step();
    }

    protected Event Await(EventKind kind)
    {
        for (var tick = 0; tick < 300; tick++)
        {
            World.Step();
            foreach (var happening in World.ReadEvents())
            {
                if (happening.Kind == kind) return happening;
            }
        }
        throw new Exception($"no {kind} came");
    }

    protected static void Check(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        if (!holds) throw new Exception(what);
    }

    protected static void Same<T>(T found, T wanted) => Check(Equals(found, wanted), $"got {found}, not {wanted}");

    protected static void Near(Vector3 found, Vector3 wanted, float within = 0.5f) =>
        Check(Vector3.Distance(found, wanted) <= within, $"{found} is not within {within} of {wanted}");

    protected static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    protected static void Refused(Status status, Action action, string words = "")
    {
        var refusal = Throws<DenizenException>(action);
        Check(refusal.Status == status && refusal.Message.Contains(words), $"{refusal.Status}: {refusal.Message}");
    }

    public void Dispose() => World.Dispose();
}
