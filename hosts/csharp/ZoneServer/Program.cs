// A headless zone server: four instances of one project, each with a bot for a client, stepped in parallel.
// Halfway, it shuts every zone down and starts it again from a save. With --inspect it runs in real time.

if (args is not ([_] or [_, "--inspect"]))
{
    Console.Error.WriteLine("usage: ZoneServer PROJECT [--inspect]");
    return 2;
}
const int Ticks = 600;
var isInspected = args.Length == 2;

try
{
    using var project = Project.Load(args[0]);
    var zones = Enumerable.Range(1, 4).Select(number => new Zone(project, number)).ToArray();
    if (isInspected) Console.WriteLine($"zone 1 is at {zones[0].Inspect()}; Ctrl+C stops the server");

    for (var tick = 1; isInspected || tick <= Ticks; tick++)
    {
        Parallel.ForEach(zones, zone => zone.Tick());
        foreach (var zone in zones) zone.PrintNews();
        if (isInspected)
        {
            Thread.Sleep(TimeSpan.FromSeconds(Zone.TickSeconds));
        }
        else if (tick == Ticks / 2)
        {
            Console.WriteLine($"restarted from {zones.Sum(zone => zone.Restart())} bytes of saves");
        }
    }
    foreach (var zone in zones)
    {
        Console.WriteLine(zone);
        zone.Dispose();
    }
    return 0;
}
catch (DenizenException refusal)
{
    Console.Error.WriteLine(refusal.Message);
    return 1;
}
