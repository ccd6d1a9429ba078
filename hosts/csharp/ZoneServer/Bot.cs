/// <summary>A client that hunts melons. It has a mirror, and no world or project.</summary>
sealed class Bot(ulong accountNumber) : IDisposable
{
    readonly Mirror mirror = new();

    public Queue<string> News { get; } = new();

    /// <summary>Takes in an update, and answers with whom it wants to attack.</summary>
    public Id Receive(ReadOnlySpan<byte> update)
    {
        mirror.Apply(update);
        foreach (var happening in mirror.ReadEvents())
        {
            if (happening.Kind == EventKind.Died) News.Enqueue($"{happening.Name} died at tick {happening.Tick}");
        }

        var figures = mirror.ReadFigures().ToArray();
        var me = figures.Single(figure => figure.Key == accountNumber);
        var prey = figures.Where(figure => figure is { Kind: "melon", Health: > 0 });
        return prey.OrderBy(figure => Vector3.Distance(figure.Position, me.Position)).FirstOrDefault().Id;
    }

    public void Dispose() => mirror.Dispose();
}
