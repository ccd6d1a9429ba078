using System.Reflection;

switch (args)
{
    case ["scenario", var outpost]:
        Scenario.Play(outpost);
        return 0;
#if NET
    case ["api"]:
        Listing.Print(typeof(World).Assembly);
        return 0;
#endif
    case ["tests", var kinds]:
        return RunTests(kinds);
    default:
        Console.Error.WriteLine("usage: Tests tests KINDS.luau | Tests scenario OUTPOST | Tests api");
        return 2;
}

// A test is a public method of a Case, and has a world of its own.
static int RunTests(string kinds)
{
    Case.BuildField(kinds);
    var tests = typeof(Case).Assembly.GetTypes().Where(type => type.IsSubclassOf(typeof(Case)))
        .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly))
        .ToArray();
    var failed = 0;
    foreach (var test in tests)
    {
        using var instance = (Case)Activator.CreateInstance(test.DeclaringType!)!;
        try
        {
            test.Invoke(instance, null);
        }
        catch (TargetInvocationException thrown)
        {
            failed++;
            Console.WriteLine($"FAILED {test.Name}: {thrown.InnerException}");
        }
    }
    Console.WriteLine($"C#, {System.Runtime.InteropServices.RuntimeInformation.FrameworkDescription}: {tests.Length - failed} passed, {failed} failed");
    return failed == 0 && tests.Length > 0 ? 0 : 1;
}
