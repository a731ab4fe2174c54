// The C# binding, from its package. It runs in tests/bindings, and reports in the Test Anything Protocol.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using Ploy;

static class Program
{
    static void Equal<T>(T got, T expected)
    {
        if (!EqualityComparer<T>.Default.Equals(got, expected)) throw new Exception($"expected\n{expected}\nbut got\n{got}");
    }

    static void Throws(string part, Action action)
    {
        string message = "no exception";
        try { action(); }
        catch (Exception exception) { message = exception.Message; }
        Equal(message.Contains(part) ? part : message, part);
    }

    static void Run(World world, int ticks)
    {
        while (ticks-- > 0) world.Tick(0.25);
    }

    static List<Agent> AgentsOf(World world, string? type = null)
    {
        var agents = new List<Agent>();
        world.GetAgents(agents, type);
        return agents;
    }

    sealed class Game
    {
        public readonly World World = new(seed: 7);
        public readonly List<string> Lines = new(), Errors = new();
        public Ticket Ticket;

        public Game(bool isLoaded = true)
        {
            World.Log = (text, kind) => { if (kind == LogKind.Print) Lines.Add(text); };
            World.OnError = exception => Errors.Add(exception.Message);
            World.DefineType("Thing { var x: int }");
            World.DefineEvent("Shout(words: string, is_loud: bool)");
            World.DefineStrategy("Walk(goal: int) for Thing { var steps: int }", (frame, walk) =>
            {
                Agent me = frame.Me;
                me["x"] = (int)me["x"] + 1;
                walk["steps"] = (int)walk["steps"] + 1;
                return (int)me["x"] == (int)walk["goal"] ? frame.Succeed(walk["steps"]) : Step.Continue;
            });
            World.DefineStrategy("Bow(to: Unit) for Unit",
                (frame, _) => frame.Outcome != Outcome.None ? frame.PassOn() : frame.WaitFor(out Ticket),
                (frame, bow) => Lines.Add($"the bow to {bow["to"]} has {frame.Outcome.ToString().ToLower()}"));
            World.DefineStrategy("Pace() for Unit { var phase: int }", (frame, pace) =>
            {
                int phase = (int)(pace["phase"] = (int)pace["phase"] + 1);
                if (phase < 3) return phase == 1 ? frame.WaitTicks(2) : frame.Call(new Call("Rest", 1));
                Lines.Add($"the rest has {frame.Outcome.ToString().ToLower()} with {frame.Result} after {frame.Elapsed} s");
                return Step.SucceedAtOnce;
            });
            World.DefineStrategy("Stumble() for Unit", (_, _) => throw new Exception("a loose stone"));
            World.DefineFunction("blend(share: float, at: vec2, name: string, who: Unit?) -> vec3 for Unit", (me, args) =>
                new Vector3(((Vector2)args[1]).Y * (float)args[0], ((string)args[2]).Length, (int)((Agent)args[3])["hp"] + (int)me["x"]));
            World.DefineFunction("broken() -> int", (_, _) => throw new Exception("out of order"));
            World.Listen("Shout", (shout, sender) => Lines.Add($"{sender} shouts {shout["words"]}{((bool)shout["is_loud"] ? "!" : ".")}"));
            if (isLoaded) World.Load("scene.ploy");
        }
    }

    public static void The_scene_plays_as_in_the_other_bindings_across_a_save()
    {
        byte[] save;
        using (World first = new Game().World)
        {
            Agent host = first.Spawn("Unit", ("name", "Åsa"), ("x", -1));
            first.Tune("GOAL", 3);
            host.Order(new Call("Visit", first.Spawn("Unit"), "good day"));
            Run(first, 2);
            save = first.Save();
        }
        var game = new Game(isLoaded: false);
        using World world = game.World;
        world.LoadSave(save);
        world.Listen("Died", (died, _) => game.Lines.Add($"a death at height {((Vector3)died["at"]).Z}"));
        GC.Collect();
        Run(world, 4);
        Equal(world.Complete(game.Ticket, "come in"), true);
        Run(world, 6);
        AgentsOf(world, "Unit")[1].Send(new Call("Hurt", 10));
        Equal(world.Fail(game.Ticket), false);
        Run(world, 1);
        Equal(string.Join("\n", game.Lines) + $"\nhash {world.Hash():x16}\n", File.ReadAllText("scene.expected"));
        Equal(string.Join(",", game.Errors), "a loose stone,out of order");
    }

    public static void Fields_are_read_and_written()
    {
        using World world = new Game().World;
        Agent unit = world.Spawn("Unit"), other = world.Spawn("Unit", ("place", new Vector3(0.5f, 0, 9)));
        (unit["hp"], unit["name"], unit["friend"]) = ((int)unit["hp"] + 1, "Bo", other);
        Equal($"{unit["hp"]} {unit["name"]} {((Vector3)other["place"]).X}", "11 Bo 0.5");
        Equal((Agent)unit["friend"], other);
        Equal(world.AgentOf(unit.Id), AgentsOf(world)[0]);
        Equal(unit.Describe().Contains("hp: 11"), true);
        Equal(other.Destroy(), true);
        Equal(((Agent)unit["friend"], other["hp"].Kind), (default, Kind.None));
        Equal(other.IsAlive || other.Order(new Call("Rest", 1)) || default(Agent).Destroy(), false);
    }

    public static void Orders_queue_and_interrupts_outrank_and_a_listener_ends()
    {
        using World world = new Game().World;
        Agent unit = world.Spawn("Unit");
        unit.Order(new Call("Walk", 1));
        unit.Order(new Call("Walk", new Value[] { 3 }), queued: true);
        Equal((unit.Interrupt(new Call("Rest", 2), 2), unit.Interrupt(new Call("Rest", 2))), (true, false));
        Run(world, 2);
        Equal((int)unit["x"], 0);
        Run(world, 5);
        Equal((int)unit["x"], 3);
        int heard = 0;
        using (world.Listen("Hurt", (hurt, _) => heard += (int)hurt["amount"])) world.Emit(new Call("Hurt", 2));
        world.Emit(new Call("Hurt", 3));
        Equal((heard, (int)unit["hp"]), (2, 5));
    }

    public static void A_reload_changes_running_minds_and_one_with_an_error_changes_nothing()
    {
        string lines = "", words = "ding {N}";
        using var world = new World
        {
            Log = (text, _) => lines += text + "|",
            Read = _ => $"const N = 1\r\nagent Bell {{ idle {{ print(\"{words}\") }} }}\r\nsetup {{ spawn Bell() }}",
        };
        world.Load("bell.ploy");
        Run(world, 1);
        words = "dong {N}";
        world.Reload("bell.ploy");
        words = "{M}";
        Throws("bell.ploy:2:", () => world.Reload("bell.ploy"));
        Run(world, 1);
        Equal(lines + world.Constant("N"), "tick 1: Bell#1: ding 1|tick 2: Bell#1: dong 1|1");
        world.Tune("N", 5);
        Equal((int)world.Constant("N"), 5);
        world.Untune("N");
        Equal((int)world.Constant("N"), 1);
    }

    public static void A_mistake_throws_an_exception_that_names_it()
    {
        using World world = new Game().World, other = new Game().World;
        Agent unit = world.Spawn("Unit");
        Throws("no type `Orc`", () => world.Spawn("Orc"));
        Throws("`marks`", () => world.Spawn("Unit", ("marks", 1)));
        Throws("of kind Float, and not Int", () => unit["hp"] = 1.5f);
        Throws("mana", () => _ = unit["mana"]);
        Throws("at most 127", () => _ = unit[new string('é', 400)]);
        Throws("lacks a value for `ticks`", () => unit.Order("Rest"));
        Throws("of another world", () => unit.Order(new Call("Bow", other.Spawn("Unit"))));
        Throws("no such file", () => world.Reload("absent.ploy"));
        Throws("ploy_world_load", () => world.LoadSave(new byte[3]));
        world.Dispose();
        Throws("disposed", () => world.Tick(1));
    }

    public static void No_exception_leaves_a_callback()
    {
        string errors = "";
        using var world = new World
        {
            Log = (_, kind) => { if (kind == LogKind.Print) throw new Exception("in the log"); },
            OnError = exception => throw new Exception(errors += exception.Message),
            Read = _ => "host strategy Err(which: int)\nagent A { var caught: int\n" +
                        "idle { for i in 0..3 { try { Err(i) } else { self.caught += 1 } }; print(\"done\"); wait 9s } }",
        };
        world.DefineStrategy("Err(which: int)", (_, state) =>
        {
            if ((int)state["which"] == 0) state["which"] = "seven";
            if ((int)state["which"] == 1) world.Tick(1);
            world.Dispose();
            return Step.Succeed;
        });
        world.Load("errs.ploy");
        Agent agent = world.Spawn("A");
        Run(world, 1);
        Equal(((int)agent["caught"], errors.EndsWith("in the log")), (3, true));
    }

    static World OpenCoop()
    {
        var world = new World { OnError = _ => { } };
        world.DefineStrategy("Brood(about: Hen?) for Hen { var mood: string }", (frame, brood) =>
        {
            Agent me = frame.Me;
            if ((string)brood["mood"] == "") brood["mood"] = "broody";
            me["mood"] = brood["mood"];
            me["is_alone"] = ((Agent)brood["about"]).Id == 0;
            return Step.Continue;
        });
        world.DefineStrategy("Trip() for Hen", (frame, state) =>
        {
            frame.WaitFor(out Ticket _);
            throw new Exception("a loose stone");
        });
        world.DefineFunction("weigh(at: vec2 = vec2(1, 2), // as (x: 1)\n n: int = 5) -> int", (_, args) => 10 * args.Count + (int)args[1]);
        return world;
    }

    public static void New_strings_agents_that_have_gone_late_errors_and_defaults_are_all_carried()
    {
        using World world = OpenCoop(), later = OpenCoop();
        world.Load("edges.ploy");
        Agent hen = world.Spawn("Hen"), pal = world.Spawn("Hen");
        hen.Order(new Call("Live", pal));
        Run(world, 1);
        Equal(((int)hen["weight"], (bool)hen["is_caught"], (bool)hen["is_alone"]), (25, true, false));
        pal.Destroy();
        later.LoadSave(world.Save());
        Equal((string)AgentsOf(later)[0]["mood"], "broody");
        Run(world, 1);
        Run(later, 1);
        Equal((bool)hen["is_alone"], true);
        Equal(later.Hash(), world.Hash());
        Throws("NUL", () => hen["mood"] = "a\0b");
        Throws("of kind none", () => hen.Order(new Call("Live", pal["weight"])));
    }

    public static void A_tick_makes_no_garbage()
    {
        using var world = new World
        {
            Read = _ => "host strategy Hum(tune: string)\nhost fn pitch(tune: string) -> float\nevent Heard(by: A?, at: vec2)\n" +
                        "agent A { var tune: string; var sum: float; on Heard { self.sum += pitch(\"la\") }\nidle { Hum(\"la\") } }",
        };
        int calls = 0;
        var tickets = new Queue<Ticket>(100);
        var agents = new List<Agent>(100);
        world.DefineStrategy("Hum(tune: string)", (frame, hum) =>
        {
            if (frame.Outcome != Outcome.None) return frame.Succeed(frame.Result);
            Agent me = frame.Me;
            me["tune"] = hum["tune"];
            me.Send(new Call("Heard", me, Vector2.One));
            Step step = frame.WaitFor(out Ticket ticket);
            tickets.Enqueue(ticket);
            return step;
        });
        world.DefineFunction("pitch(tune: string) -> float", (_, args) => ((string)args[0]).Length);
        world.Load("hum.ploy");
        world.Listen("Heard", (heard, sender) => calls += (Agent)heard["by"] == sender ? 1 : 0);
        for (int i = 0; i < 10; i++) world.Spawn("A");

        long before = 0;
        for (int tick = 0; tick < 110; tick++)
        {
            if (tick == 10) before = GC.GetAllocatedBytesForCurrentThread();
            world.Tick(0.25);
            while (tickets.Count > 0) world.Complete(tickets.Dequeue(), "done");
            world.GetAgents(agents, "A");
            if (tick % 10 == 9) agents[0].Order(new Call("Hum", "do"));
        }
        Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
        Equal((calls >= 500, (float)agents[1]["sum"] >= 100), (true, true));
    }

    public static void Callbacks_are_what_an_ahead_of_time_compiler_needs()
    {
        MethodInfo[] callbacks = typeof(World).Assembly.GetType("Ploy.Callbacks")!
            .GetMethods(BindingFlags.NonPublic | BindingFlags.Static).Where(method => method.Name.StartsWith("On")).ToArray();
        Equal(callbacks.Length > 0, true);
        foreach (MethodInfo callback in callbacks)
        {
            Equal(callback.CustomAttributes.Any(each => each.AttributeType.Name == "MonoPInvokeCallbackAttribute"), true);
            Equal(callback.GetParameters().All(parameter => parameter.ParameterType == typeof(IntPtr)), true);
        }
    }

    static int Main()
    {
        int number = 0, failures = 0;
        foreach (MethodInfo test in typeof(Program).GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            string? fault = null;
            try { test.Invoke(null, null); }
            catch (TargetInvocationException exception) { fault = "\n" + exception.InnerException; failures++; }
            Console.WriteLine($"{(fault == null ? "ok" : "not ok")} {++number} - {test.Name}{fault?.Replace("\n", "\n# ")}");
        }
        return failures > 0 || number == 0 ? 1 : 0;
    }
}
