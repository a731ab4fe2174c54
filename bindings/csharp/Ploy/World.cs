using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;

namespace Ploy
{
    public enum LogKind { Warning = -1, Error, Limit, Dropped, Failed, IdleFailed, Print = 7 }

    /// <summary>Everything that runs together. Use it from one thread at a time, and dispose of it.</summary>
    public sealed unsafe class World : IDisposable
    {
        IntPtr handle;
        readonly IntPtr ownUser;
        readonly HashSet<IntPtr> users = new();
        readonly Dictionary<string, byte[]> strings = new(); // Each is converted once, and makes no garbage later.
        readonly Dictionary<ulong, string> texts = new();
        internal IntPtr Frame; // of the innermost callback
        internal readonly StringBuilder CompileErrors = new();

        public World(ulong seed = 0)
        {
            ownUser = Enrol(new Closure());
            var def = new WorldDef { Size = (uint)sizeof(WorldDef), Log = Callbacks.Log, LogUser = ownUser, Seed = seed };
            RawError error;
            handle = Native.ploy_world_create(&def, &error);
            if (handle == IntPtr.Zero) throw new PloyException(Utf8.Text(error.Message));
            Check(Native.ploy_script_enable(handle));
        }

        /// <summary>That of the library.</summary>
        public static string Version => Utf8.Text(Native.ploy_version());

        /// <summary>Gets what scripts print, warnings, and what goes wrong in them. Each line is a new string.</summary>
        public Action<string, LogKind>? Log { get; set; } = (text, _) => Console.WriteLine(text);

        /// <summary>Gets each exception that a callback throws.</summary>
        public Action<Exception> OnError { get; set; } = exception => Console.Error.WriteLine(exception);

        /// <summary>Gives the text of a script, or null if there is no such file.</summary>
        public Func<string, string?> Read { get; set; } = path => File.Exists(path) ? File.ReadAllText(path) : null;

        /// <summary>Ends every task, with its cleanups.</summary>
        public void Dispose()
        {
            if (handle == IntPtr.Zero) return;
            Check(Native.ploy_world_free(Context));
            handle = IntPtr.Zero;
            foreach (IntPtr user in users) GCHandle.FromIntPtr(user).Free();
            users.Clear();
        }

        public void Tick(double seconds) => Check(Native.ploy_world_tick(Context, seconds));

        /// <summary>The number of the tick that is running, or of the last.</summary>
        public long Now => Native.ploy_now(Context);

        public ulong Hash() => Native.ploy_world_hash(Context);

        public byte[] Save()
        {
            RawBytes save;
            Check(Native.ploy_world_save(Context, &save));
            return new ReadOnlySpan<byte>(save.Data, (int)save.Size).ToArray();
        }

        /// <summary>Puts a save in the place of all that the world has. Define the same things first.</summary>
        public void LoadSave(ReadOnlySpan<byte> save)
        {
            fixed (byte* bytes = save) Check(Native.ploy_world_load(Context, bytes, (nuint)save.Length, null));
        }

        // What the game offers, each under what a script writes after `host agent`, `host event` and so on

        public void DefineType(string declaration)
        {
            fixed (byte* text = Utf8.Bytes(declaration)) Check(Native.ploy_type_bind(Context, text));
        }

        /// <summary>For a command too.</summary>
        public void DefineEvent(string declaration)
        {
            fixed (byte* text = Utf8.Bytes(declaration)) Check(Native.ploy_event_bind(Context, text));
        }

        /// <summary>Its state has the parameters and the `var`s.</summary>
        public void DefineStrategy(string declaration, Update update, Cleanup? cleanup = null)
        {
            var closure = new Closure { Update = update, Cleanup = cleanup };
            var rest = new RawStrategy { Size = (uint)sizeof(RawStrategy), Update = Callbacks.Update };
            if (cleanup != null) rest.Cleanup = Callbacks.Cleanup;
            fixed (byte* text = Utf8.Bytes(declaration))
                Check(Native.ploy_strategy_bind(Context, text, &rest, Enrol(closure)));
            fixed (byte* name = Utf8.Bytes(Regex.Match(declaration, @"\w+(?=\s*\()").Value))
                closure.Strategy = Native.ploy_strategy_find(Context, name);
        }

        public void DefineFunction(string declaration, Function function)
        {
            IntPtr user = Enrol(new Closure { Function = function });
            fixed (byte* text = Utf8.Bytes(declaration)) Check(Native.ploy_function_bind(Context, text, Callbacks.Function, user));
        }

        /// <summary>Says that the functions with `reads announced` may have other results from now on.</summary>
        public void Announce() => Check(Native.ploy_announce(Context));

        // Scripts

        /// <summary>Loads files with their imports, and runs their `setup`. The exception has all errors.</summary>
        public void Load(params string[] paths) => Compile(paths, false);

        /// <summary>Puts these in the place of the running scripts. After an exception the old ones go on.</summary>
        public void Reload(params string[] paths) => Compile(paths, true);

        void Compile(string[] paths, bool isReload)
        {
            IntPtr context = Context;
            RawSource[] sources = Array.ConvertAll(paths, path => new RawSource { Name = Marshal.StringToCoTaskMemUTF8(path) });
            CompileErrors.Clear();
            Status status;
            fixed (RawSource* list = sources)
            {
                var def = new ScriptDef
                {
                    Size = (uint)sizeof(ScriptDef), SourceCount = (uint)sources.Length, Sources = list,
                    Read = Callbacks.Read, ReadUser = ownUser, Diagnose = Callbacks.Diagnose, DiagnoseUser = ownUser,
                };
                status = isReload ? Native.ploy_script_reload(context, &def) : Native.ploy_script_load(context, &def);
            }
            foreach (RawSource source in sources) Marshal.FreeCoTaskMem(source.Name);
            if (CompileErrors.Length > 0) throw new PloyException(CompileErrors.ToString().TrimEnd());
            Check(status);
        }

        public Value Constant(string name)
        {
            byte* text = stackalloc byte[Utf8.NameRoom];
            RawValue box;
            Check(Native.ploy_constant_get(Context, Utf8.Name(name, text), &box));
            return Value.Read(this, &box);
        }

        public void Tune(string name, Value value)
        {
            byte* text = stackalloc byte[Utf8.NameRoom];
            RawValue box = value.Box(this);
            Check(Native.ploy_constant_set(Context, Utf8.Name(name, text), &box));
        }

        /// <summary>Gives a tuned constant back to the script.</summary>
        public void Untune(string name)
        {
            byte* text = stackalloc byte[Utf8.NameRoom];
            Check(Native.ploy_constant_set(Context, Utf8.Name(name, text), null));
        }

        // Agents and events

        /// <summary>Fields that are left out have their defaults. Inside a callback it gives none, as the agent is born later.</summary>
        public Agent Spawn(string type, params (string Name, Value Value)[] fields)
        {
            RawType* found = Find(type, isEvent: false);
            ulong* bytes = stackalloc ulong[(int)found->DataSize / 8 + 1];
            Buffer.MemoryCopy(found->Defaults, bytes, found->DataSize, found->DataSize);
            var data = new Data(this, found->Members, bytes, false);
            foreach (var field in fields) data[field.Name] = field.Value;
            var def = new SpawnDef { Size = (uint)sizeof(SpawnDef), Fields = bytes };
            ulong id = Native.ploy_spawn(Context, found, &def).Bits;
            return id != 0 ? new Agent(this, id) : throw LastError();
        }

        /// <summary>The agent that has this Id.</summary>
        public Agent AgentOf(ulong id) => new(this, id);

        /// <summary>Fills a list with the living agents of a type and those derived from it, or of all, oldest first.</summary>
        public void GetAgents(List<Agent> agents, string? type = null)
        {
            RawType* found = type == null ? null : Find(type, isEvent: false);
            agents.Clear();
            for (RawSpan span = default; Native.ploy_span_next(Context, found, &span) != 0;)
                for (nuint row = 0; row < span.Count; row++)
                    if (span.Agents[row].Bits != 0) agents.Add(new Agent(this, span.Agents[row].Bits));
            agents.Sort((a, b) => a.Id.CompareTo(b.Id));
        }

        public void Emit(in Call message) => message.Raise(this, Native.Anyone);

        /// <summary>Hears an event or a command, or the built-in "destroyed", until the result is disposed of.</summary>
        public IDisposable Listen(string name, Listener listener)
        {
            var closure = new Closure { Listener = listener, Event = Find(name, isEvent: true) };
            IntPtr user = Enrol(closure);
            RawAgent id = Native.ploy_listen(Context, closure.Event, new RawAgent { Bits = Native.Anyone }, Callbacks.Hear, user);
            return id.Bits != 0 ? new Connection { World = this, Id = id, User = user } : throw LastError();
        }

        sealed class Connection : IDisposable
        {
            public World World = null!;
            public RawAgent Id;
            public IntPtr User;

            public void Dispose()
            {
                if (World.handle == IntPtr.Zero || !World.TookEffect(Native.ploy_unlisten(World.Context, Id))) return;
                World.users.Remove(User);
                GCHandle.FromIntPtr(User).Free();
            }
        }

        /// <summary>From 0 up to 1, out of the stream of the callback's agent or of the host.</summary>
        public float Random() => Native.ploy_random_unit(Context);

        /// <summary>False if the strategy has ended meanwhile.</summary>
        public bool Complete(Ticket ticket, Value result = default)
        {
            RawValue box = result.Box(this);
            return TookEffect(Native.ploy_ticket_complete(Context, ticket, &box));
        }

        public bool Fail(Ticket ticket) => TookEffect(Native.ploy_ticket_fail(Context, ticket));

        // For the rest of the binding

        internal IntPtr Context =>
            handle == IntPtr.Zero ? throw new ObjectDisposedException(nameof(World)) : Frame != IntPtr.Zero ? Frame : handle;

        internal PloyException LastError() => new(Utf8.Text(Native.ploy_last_error(Context)->Message));

        internal void Check(Status status)
        {
            if (status != Status.Ok) throw LastError();
        }

        // For an effect, which does nothing to an agent that is gone.
        internal bool TookEffect(Status status)
        {
            if (status != Status.Gone) Check(status);
            return status == Status.Ok;
        }

        internal ulong StringOf(string text)
        {
            if (text.IndexOf('\0') >= 0) throw new PloyException("a string cannot have a NUL in it");
            if (!strings.TryGetValue(text, out byte[]? bytes)) strings[text] = bytes = Utf8.Bytes(text);
            ulong value;
            fixed (byte* at = bytes) value = Native.ploy_string_intern(Context, at);
            texts[value] = text;
            return value;
        }

        internal string TextOf(ulong value)
        {
            if (texts.TryGetValue(value, out string? text)) return text;
            text = Utf8.Text(Native.ploy_string_text(Context, value));
            return text == "" ? text : texts[value] = text;
        }

        IntPtr Enrol(Closure closure)
        {
            closure.World = this;
            IntPtr user = GCHandle.ToIntPtr(GCHandle.Alloc(closure));
            users.Add(user);
            return user;
        }

        RawType* Find(string name, bool isEvent)
        {
            byte* text = stackalloc byte[Utf8.NameRoom];
            Utf8.Name(name, text);
            RawType* found = isEvent ? Native.ploy_event_find(Context, text) : Native.ploy_type_find(Context, text);
            return found != null ? found : throw new PloyException($"there is no {(isEvent ? "event" : "type")} `{name}`");
        }
    }
}
