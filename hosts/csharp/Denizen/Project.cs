using System;
using System.Collections.Generic;
using System.Linq;
using static Denizen.Native;

namespace Denizen
{
    /// <summary>Luau that returns kinds, spawns, pools or scenes.</summary>
    public sealed class Script
    {
        internal readonly string Path;
        internal readonly string? Text;

        private Script(string path, string? text) => (Path, Text) = (path, text);

        /// <summary>A file, which is read when the project is built.</summary>
        public static Script FromFile(string path) => new Script(path, null);

        /// <summary>Text that stands for a file. Messages name that, and models are found from its folder.</summary>
        public static Script FromText(string path, string text) =>
            new Script(path, text ?? throw new ArgumentNullException(nameof(text)));
    }

    /// <summary>What a project is built from. It needs a path, a level or both.</summary>
    public sealed class ProjectOptions
    {
        /// <summary>A project's folder, or a level file.</summary>
        public string? Path { get; set; }
        /// <summary>The game's own geometry. With a path too, it stands in for that folder's level.</summary>
        public Level? Level { get; set; }
        /// <summary>More Luau, besides the folder's own.</summary>
        public IList<Script> Scripts { get; } = new List<Script>();
        /// <summary>A folder to keep bakes in.</summary>
        public string? Cache { get; set; }
        /// <summary>
        /// The threads that bake it and that its worlds share. By default there is only the caller's.
        /// </summary>
        public int Threads { get; set; }
        /// <summary>Ticks per second: the project's own, or 30, by default.</summary>
        public int TickRate { get; set; }
    }

    /// <summary>A level with its navmeshes, and the kinds that live on it. Any thread may make worlds of it.</summary>
    public sealed unsafe class Project : IDisposable
    {
        private readonly ProjectHandle handle;

        private Project(ProjectHandle handle)
        {
            this.handle = handle;
            using var loan = Handle.Borrow();
            DenizenProblem* problems;
            DenizenName* kinds;
            nuint count;
            Check(denizen_project_problems(Handle, SizeOf<DenizenProblem>(), &problems, &count));
            Problems = Lent.ToArray<DenizenProblem, Problem>(problems, count);
            Check(denizen_project_kinds(Handle, &kinds, &count));
            Kinds = Lent.ToArray<DenizenName, string>(kinds, count);
        }

        /// <summary>What was skipped, guessed or stood in for while it was loaded.</summary>
        public IReadOnlyList<Problem> Problems { get; }

        /// <summary>The names of the kinds that can be spawned, stock ones included.</summary>
        public IReadOnlyList<string> Kinds { get; }

        /// <summary>Loads and bakes a project's folder, or a level file on its own.</summary>
        public static Project Load(string path)
        {
            Check(denizen_project_load(path, out var handle));
            return new Project(handle);
        }

        /// <summary>Checks and compiles the kinds, and bakes a navmesh for each size of walker.</summary>
        public static Project Build(ProjectOptions options)
        {
            using var texts = new Texts();
            var level = options.Level?.Handle;
            var isHeld = false;
            var scripts = options.Scripts
                .Select(script => new DenizenScript { path = texts.Hold(script.Path), text = texts.Hold(script.Text) })
                .ToArray();
            try
            {
                // The runtime does not hold a handle that goes inside a struct.
                level?.DangerousAddRef(ref isHeld);
                fixed (DenizenScript* first = scripts)
                {
                    var desc = new DenizenProjectDesc
                    {
                        size = SizeOf<DenizenProjectDesc>(),
                        path = texts.Hold(options.Path),
                        level = (DenizenLevel*)(level?.DangerousGetHandle() ?? IntPtr.Zero),
                        scripts = first,
                        script_count = (nuint)scripts.Length,
                        cache = texts.Hold(options.Cache),
                        threads = (uint)options.Threads,
                        tick_rate = (uint)options.TickRate,
                    };
                    Check(denizen_project_build(&desc, out var handle));
                    return new Project(handle);
                }
            }
            finally
            {
                if (isHeld) level!.DangerousRelease();
            }
        }

        /// <summary>Makes a world, with the level's NPCs in it and no actors.</summary>
        public World CreateWorld(ulong seed)
        {
            Check(denizen_world_new(Handle, seed, out var world));
            return new World(world);
        }

        internal ProjectHandle Handle => Denizen.Handle.Open(handle);

        /// <summary>Its worlds do not need it.</summary>
        public void Dispose() => handle.Dispose();
    }
}
