// What Ploy calls. Ahead-of-time compilers can hand only static methods to C, so there is one of each kind, and
// its `user` is the handle of a Closure. No exception may leave one.
using System;
using System.Runtime.InteropServices;

namespace Ploy
{
    // Unity's and Mono's compilers know it by its name.
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    internal sealed unsafe class Closure
    {
        public World World = null!;
        public Update? Update;
        public Cleanup? Cleanup;
        public Function? Function;
        public Listener? Listener;
        public RawStrategy* Strategy;
        public RawType* Event;
    }

    internal static unsafe class Callbacks
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate Step UpdateFn(IntPtr frame, IntPtr state);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate void TwoFn(IntPtr first, IntPtr second);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate void ThreeFn(IntPtr first, IntPtr second, IntPtr third);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate IntPtr ReadFn(IntPtr user, IntPtr path, IntPtr file);

        public static readonly IntPtr Update = Pin<UpdateFn>(OnUpdate), Cleanup = Pin<TwoFn>(OnCleanup),
            Function = Pin<ThreeFn>(OnFunction), Hear = Pin<ThreeFn>(OnHear), Log = Pin<TwoFn>(OnLog),
            Diagnose = Pin<TwoFn>(OnDiagnose), Read = Pin<ReadFn>(OnRead);

        static readonly IntPtr NoSuchFile = Marshal.StringToCoTaskMemUTF8("no such file");

        static IntPtr Pin<T>(T callback) where T : Delegate
        {
            GCHandle.Alloc(callback);
            return Marshal.GetFunctionPointerForDelegate(callback);
        }

        // While it lasts, the world's calls go through a frame.
        readonly ref struct Visit
        {
            public readonly Closure Closure;
            readonly IntPtr outer;

            public Visit(IntPtr user, IntPtr frame)
            {
                Closure = (Closure)GCHandle.FromIntPtr(user).Target!;
                outer = Closure.World.Frame;
                if (frame != IntPtr.Zero) World.Frame = frame;
            }

            public World World => Closure.World;

            public void Dispose() => World.Frame = outer;

            public void Report(Exception exception)
            {
                try { World.OnError(exception); }
                catch { /* There is nobody left to tell. */ }
            }
        }

        [MonoPInvokeCallback(typeof(UpdateFn))]
        static Step OnUpdate(IntPtr frame, IntPtr state)
        {
            using var visit = new Visit(Native.ploy_user(frame), frame);
            var data = new Data(visit.World, visit.Closure.Strategy->Members, (void*)state, false);
            try { return visit.Closure.Update!(new Frame(visit.World, frame), data); }
            catch (Exception exception) { visit.Report(exception); }
            return Step.FailAtOnce;
        }

        [MonoPInvokeCallback(typeof(TwoFn))]
        static void OnCleanup(IntPtr frame, IntPtr state)
        {
            using var visit = new Visit(Native.ploy_user(frame), frame);
            var data = new Data(visit.World, visit.Closure.Strategy->Members, (void*)state, false);
            try { visit.Closure.Cleanup!(new Frame(visit.World, frame), data); }
            catch (Exception exception) { visit.Report(exception); }
        }

        [MonoPInvokeCallback(typeof(ThreeFn))]
        static void OnFunction(IntPtr frame, IntPtr arguments, IntPtr result)
        {
            using var visit = new Visit(Native.ploy_user(frame), frame);
            try
            {
                var list = new Arguments(visit.World, (RawValue*)arguments);
                Value value = visit.Closure.Function!(new Agent(visit.World, Native.ploy_me(frame).Bits), list);
                *(RawValue*)result = value.Box(visit.World, ((RawValue*)result)->Kind);
            }
            catch (Exception exception)
            {
                visit.Report(exception);
                Native.ploy_function_misuse(frame, null);
            }
        }

        [MonoPInvokeCallback(typeof(ThreeFn))]
        static void OnHear(IntPtr frame, IntPtr user, IntPtr payload)
        {
            using var visit = new Visit(user, frame);
            var data = new Data(visit.World, visit.Closure.Event->Members, (void*)payload, true);
            try { visit.Closure.Listener!(data, new Agent(visit.World, Native.ploy_sender(frame).Bits)); }
            catch (Exception exception) { visit.Report(exception); }
        }

        [MonoPInvokeCallback(typeof(TwoFn))]
        static void OnLog(IntPtr user, IntPtr entry)
        {
            using var visit = new Visit(user, IntPtr.Zero);
            var trace = (RawTrace*)entry;
            if (trace->Kind == LogKind.Error && trace->Agent.Bits == 0 && *trace->File == 0) return; // The call throws it.
            try { visit.World.Log?.Invoke(Utf8.Text(trace->Text), trace->Kind); }
            catch (Exception exception) { visit.Report(exception); }
        }

        [MonoPInvokeCallback(typeof(TwoFn))]
        static void OnDiagnose(IntPtr user, IntPtr entry)
        {
            using var visit = new Visit(user, IntPtr.Zero);
            try
            {
                string text = Utf8.Text(((RawDiagnostic*)entry)->Text);
                if (((RawDiagnostic*)entry)->Severity == 0) visit.World.CompileErrors.Append(text);
                else visit.World.Log?.Invoke(text.TrimEnd(), LogKind.Warning);
            }
            catch (Exception exception) { visit.Report(exception); }
        }

        [MonoPInvokeCallback(typeof(ReadFn))]
        static IntPtr OnRead(IntPtr user, IntPtr path, IntPtr file)
        {
            using var visit = new Visit(user, IntPtr.Zero);
            try
            {
                if (visit.World.Read(Utf8.Text((byte*)path)) is not string text) return NoSuchFile;
                byte[] bytes = Utf8.Bytes(text);
                fixed (byte* at = bytes) Native.ploy_file_add(file, at, (nuint)(bytes.Length - 1));
                return IntPtr.Zero;
            }
            catch (Exception exception) { visit.Report(exception); }
            return NoSuchFile;
        }
    }
}
