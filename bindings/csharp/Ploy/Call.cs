using System;

namespace Ploy
{
    /// <summary>
    /// A strategy or an event that the scripts declare, with its arguments. A name converts to one by itself.
    /// With up to four arguments it makes no garbage.
    /// </summary>
    public readonly unsafe struct Call
    {
        readonly string name;
        readonly Value first, second, third, fourth;
        readonly Value[]? all;
        readonly int count;

        Call(int count, string name, Value first = default, Value second = default, Value third = default, Value fourth = default) =>
            (this.count, this.name, this.first, this.second, this.third, this.fourth, all) = (count, name, first, second, third, fourth, null);

        public Call(string name) : this(0, name) { }
        public Call(string name, Value first) : this(1, name, first) { }
        public Call(string name, Value first, Value second) : this(2, name, first, second) { }
        public Call(string name, Value first, Value second, Value third) : this(3, name, first, second, third) { }
        public Call(string name, Value first, Value second, Value third, Value fourth) : this(4, name, first, second, third, fourth) { }
        public Call(string name, Value[] arguments) : this(arguments?.Length ?? 0, name) => all = arguments;

        public static implicit operator Call(string name) => new(name);

        Value At(int i) => all?[i] ?? (i == 0 ? first : i == 1 ? second : i == 2 ? third : fourth);

        // Makes a plan in `room`; or if that is null, raises the event.
        Status Use(World world, ulong* room, ulong receiver)
        {
            if (count > 512) throw new PloyException($"{name} was given too many values");
            RawValue* boxes = stackalloc RawValue[count];
            RawValue** list = stackalloc RawValue*[count + 1];
            for (int i = 0; i < count; i++) *(list[i] = boxes + i) = At(i).Box(world);
            list[count] = null;
            byte* text = stackalloc byte[Utf8.NameRoom];
            Utf8.Name(name ?? throw new ArgumentNullException(nameof(name)), text);
            if (room == null) return Native.ploy_script_raise(world.Context, new RawAgent { Bits = receiver }, text, list);
            return Native.ploy_script_plan(world.Context, room, text, list) == null ? Status.Argument : Status.Ok;
        }

        internal bool Raise(World world, ulong receiver) => world.TookEffect(Use(world, null, receiver));

        // The room begins with the plan.
        internal void* Plan(World world, ulong* room)
        {
            world.Check(Use(world, room, 0));
            return room;
        }
    }
}
