using System;
using System.Numerics;

namespace Ploy
{
    /// <summary>The type of a value. An enum is an Int, and a duration is a Float of seconds.</summary>
    public enum Kind { None, Bool = 1, Int = 6, String = 9, Float = 10, Vec2 = 12, Vec3 = 13, Agent = 14 }

    /// <summary>A call that Ploy has refused, or a script that does not compile.</summary>
    public sealed class PloyException : Exception
    {
        internal PloyException(string message) : base(message) { }
    }

    /// <summary>A field, an argument or a result. Each type converts to one by itself, and back by a cast.</summary>
    public readonly unsafe struct Value
    {
        readonly RawValue raw;
        readonly object? owner; // the text of a string, or the world of an agent

        Value(RawValue raw, object? owner = null) => (this.raw, this.owner) = (raw, owner);

        public Kind Kind => raw.Kind;

        public static implicit operator Value(bool value) => new(new RawValue { Kind = Kind.Bool, Bits = value ? 1u : 0 });
        public static implicit operator Value(int value) => new(new RawValue { Kind = Kind.Int, Int = value });
        public static implicit operator Value(float value) => new(new RawValue { Kind = Kind.Float, X = value });
        public static implicit operator Value(Vector2 value) => new(new RawValue { Kind = Kind.Vec2, X = value.X, Y = value.Y });
        public static implicit operator Value(Vector3 value) =>
            new(new RawValue { Kind = Kind.Vec3, X = value.X, Y = value.Y, Z = value.Z });
        public static implicit operator Value(string value) => new(new RawValue { Kind = Kind.String }, value ?? "");
        public static implicit operator Value(Agent value) => new(new RawValue { Kind = Kind.Agent, Bits = value.Id }, value.World);

        // Without these, an agent's Id would silently become a float.
        const string TooWide = "Ploy's int has 32 bits. Give the Agent itself, or cast to int or float.";
        [Obsolete(TooWide, true)] public static implicit operator Value(long value) => throw new InvalidCastException(TooWide);
        [Obsolete(TooWide, true)] public static implicit operator Value(ulong value) => throw new InvalidCastException(TooWide);

        public static explicit operator bool(Value value) => value.As(Kind.Bool).Bits != 0;
        public static explicit operator int(Value value) => value.As(Kind.Int).Int;
        public static explicit operator float(Value value) => value.As(Kind.Float).X;
        public static explicit operator Vector2(Value value) => new(value.As(Kind.Vec2).X, value.raw.Y);
        public static explicit operator Vector3(Value value) => new(value.As(Kind.Vec3).X, value.raw.Y, value.raw.Z);
        public static explicit operator string(Value value) => value.Kind == Kind.String ? (string)value.owner! : throw value.IsNo(Kind.String);
        public static explicit operator Agent(Value value) => new(value.owner as World, value.As(Kind.Agent).Bits);

        public override string ToString() => Kind switch
        {
            Kind.Bool => ((bool)this).ToString(),
            Kind.Int => raw.Int.ToString(),
            Kind.Float => raw.X.ToString(),
            Kind.Vec2 => ((Vector2)this).ToString(),
            Kind.Vec3 => ((Vector3)this).ToString(),
            Kind.String => (string)this,
            Kind.Agent => ((Agent)this).ToString(),
            _ => "nothing",
        };

        InvalidCastException IsNo(Kind wanted) => new($"The value is of kind {Kind}, and not {wanted}.");

        RawValue As(Kind wanted)
        {
            if (Kind == Kind.Int && wanted == Kind.Float) return new RawValue { Kind = wanted, X = raw.Int };
            return Kind == wanted ? raw : throw IsNo(wanted);
        }

        static int SizeOf(Kind kind) => kind switch
        {
            Kind.Bool => 1,
            Kind.Int or Kind.Float => 4,
            Kind.String or Kind.Vec2 or Kind.Agent => 8,
            Kind.Vec3 => 12,
            _ => 0,
        };

        internal static Value Read(World world, Kind kind, void* at)
        {
            var read = new RawValue { Kind = SizeOf(kind) > 0 ? kind : Kind.None };
            Buffer.MemoryCopy(at, &read.Bits, 16, SizeOf(kind));
            return new Value(read, kind == Kind.String ? world.TextOf(read.Bits) : kind == Kind.Agent ? world : null);
        }

        internal static Value Read(World world, RawValue* box) => Read(world, box->Kind, &box->Bits);

        internal RawValue Box(World world, Kind kind)
        {
            RawValue box = As(kind);
            if (kind == Kind.String) box.Bits = world.StringOf((string)owner!);
            if (kind == Kind.Agent && box.Bits != 0 && owner != world) throw new PloyException($"{this} is of another world");
            return box;
        }

        internal RawValue Box(World world) => Box(world, Kind);

        internal void Write(World world, Kind kind, void* at)
        {
            RawValue box = Box(world, kind);
            Buffer.MemoryCopy(&box.Bits, at, 16, SizeOf(kind));
        }
    }

    /// <summary>The members of a strategy's state or of an event, by name. It cannot outlive its callback. In a
    /// state, as in a field, an agent that is gone is none.</summary>
    public readonly unsafe ref struct Data
    {
        readonly World world;
        readonly RawMember* members;
        readonly byte* bytes;
        readonly bool isReadOnly;

        internal Data(World world, RawMember* members, void* bytes, bool isReadOnly)
        {
            this.world = world;
            this.members = members;
            this.bytes = (byte*)bytes;
            this.isReadOnly = isReadOnly;
        }

        public Value this[string name]
        {
            get
            {
                RawMember* member = Find(name);
                Value value = Value.Read(world, member->Kind, bytes + member->Offset);
                bool isGone = !isReadOnly && value.Kind == Kind.Agent && !((Agent)value).IsAlive;
                return isGone ? default(Agent) : value;
            }
            set
            {
                if (isReadOnly) throw new PloyException("an event cannot be changed");
                RawMember* member = Find(name);
                value.Write(world, member->Kind, bytes + member->Offset);
            }
        }

        RawMember* Find(string name)
        {
            for (RawMember* member = members; member->Name != null; member++)
            {
                byte* end = member->Name;
                while (*end != 0 && *end != '.') end++;
                if (*end == '.') member++; // a list's count, which its items follow
                else if (Utf8.IsName(member->Name, name)) return member;
            }
            throw new PloyException($"there is no single value `{name}`");
        }
    }

    /// <summary>The arguments of a function, in order. It cannot outlive its callback.</summary>
    public readonly unsafe ref struct Arguments
    {
        readonly World world;
        readonly RawValue* values;

        internal Arguments(World world, RawValue* values)
        {
            this.world = world;
            this.values = values;
            int count = 0;
            while (values[count].Kind != Kind.None) count++;
            Count = count;
        }

        public int Count { get; }

        public Value this[int index] =>
            (uint)index < Count ? Value.Read(world, values + index) : throw new IndexOutOfRangeException();
    }
}
