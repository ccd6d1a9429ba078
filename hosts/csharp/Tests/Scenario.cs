/// <summary>The scenario of hosts/c/examples/scenario.rs, which must print the same hashes.</summary>
static class Scenario
{
    public static void Play(string outpost)
    {
        using var project = Project.Load(outpost);
        using var world = project.CreateWorld(7);
        var player = world.AddActor(new Actor { Name = "hero", Key = 42, Health = 500, Position = new(0, 0, 6.5f) });
        var melon = world.Spawn(new Spawn("melon") { Position = new(4, 0, 6.5f), Yaw = 90 });
        var drone = world.Find("drone");
        for (var tick = 0; tick < 300; tick++)
        {
            world.MoveActor(player, new(tick / -32f, 0, 6.5f), 180);
            switch (tick)
            {
                case 20: world.Emit(StimulusKind.Combat, new(0, 1, 6.5f), 30, new() { Source = player }); break;
                case 40: world.Damage(drone, 5, new() { By = player }); break;
                case 60: world.Order(melon, Order.MoveTo(new(8, 0, 8)).AtSpeed(2)); break;
                case 80: world.Fire("store_door", "Open"); break;
                case 100: world.AddObstacle(Obstacle.Block(new(1, 2, 1)), new(2, 0, 9), 30); break;
                case 120: world.SetVar(drone, "spikes", 2); break;
                case 150: world.Load(world.Save()); break;
            }
            world.Step();
            if (tick % 100 == 99) Console.WriteLine($"{world.ComputeStateHash():x16}");
        }
    }
}
