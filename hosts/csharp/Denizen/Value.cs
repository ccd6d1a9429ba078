using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Numerics;

namespace Denizen
{
    /// <summary>A variable, an argument or a detail of an event. All but the property of its kind are empty.</summary>
    public readonly struct Value
    {
        private readonly string? text;

        private Value(ValueKind kind, bool flag = false, double number = 0, string? text = null,
            Vector3 point = default, Id id = default, Fields fields = default) =>
            (Kind, Flag, Number, this.text, Point, Id, Fields) = (kind, flag, number, text, point, id, fields);

        internal unsafe Value(in DenizenValue lent)
        {
            var kind = (ValueKind)lent.kind;
            nuint count;
            this = kind == ValueKind.List || kind == ValueKind.Record
                ? new Value(kind, fields: new Fields(Native.denizen_fields(lent, &count), count))
                : new Value(kind, lent.flag, lent.number, Lent.Text(lent.text), lent.point, new Id(lent.id));
        }

        public ValueKind Kind { get; }
        public bool Flag { get; }
        public double Number { get; }
        public string Text => text ?? "";
        public Vector3 Point { get; }
        /// <summary>In an event, its number may instead be that of a projectile, an item, a scene or a key.</summary>
        public Id Id { get; }
        /// <summary>The same number, for an event's "order".</summary>
        public OrderId OrderId => new OrderId(Id.Number);
        /// <summary>The same number, for an event's "door".</summary>
        public FixtureId FixtureId => new FixtureId(Id.Number);

        /// <summary>Those of a record. A list's have empty names.</summary>
        public Fields Fields { get; }

        /// <summary>Those of a list.</summary>
        public IReadOnlyList<Value> Items => Fields.Select(field => field.Value).ToArray();

        /// <summary>One of a record's fields.</summary>
        public Value this[string name] => Fields[name];

        public static Value List(params Value[] items) =>
            new Value(ValueKind.List, fields: new Fields(items.Select(item => KeyValuePair.Create("", item))));

        public static Value Record(params (string Name, Value Value)[] fields) =>
            new Value(ValueKind.Record, fields: new Fields(fields.Select(it => KeyValuePair.Create(it.Name, it.Value))));

        public static implicit operator Value(bool flag) => new Value(ValueKind.Flag, flag: flag);
        public static implicit operator Value(double number) => new Value(ValueKind.Number, number: number);
        public static implicit operator Value(string text) => new Value(ValueKind.Text, text: text);
        public static implicit operator Value(Vector3 point) => new Value(ValueKind.Point, point: point);
        public static implicit operator Value(Id id) => new Value(ValueKind.Id, id: id);

        public override string ToString() => Kind switch
        {
            ValueKind.Flag => Flag.ToString(),
            ValueKind.Number => Number.ToString(CultureInfo.InvariantCulture),
            ValueKind.Point => Point.ToString("G", CultureInfo.InvariantCulture),
            ValueKind.Id => Id.ToString(),
            ValueKind.List => $"[{string.Join("; ", Items)}]",
            ValueKind.Record => $"[{string.Join("; ", Fields.Select(field => $"{field.Key} = {field.Value}"))}]",
            _ => Text,
        };

        internal unsafe DenizenValue Describe(Texts texts)
        {
            if (Kind != ValueKind.List && Kind != ValueKind.Record)
            {
                return new DenizenValue
                {
                    kind = (uint)Kind, flag = Flag, number = Number, text = texts.Hold(text), point = Point, id = Id.Number,
                };
            }
            var pairs = Fields.ToArray();
            var fields = texts.Room<DenizenField>(pairs.Length);
            for (var index = 0; index < pairs.Length; index++)
            {
                fields[index] = new DenizenField
                {
                    name = texts.Hold(pairs[index].Key), value = pairs[index].Value.Describe(texts),
                };
            }
            var count = (nuint)pairs.Length;
            return Kind == ValueKind.List ? Native.denizen_list(fields, count) : Native.denizen_record(fields, count);
        }
    }

    /// <summary>Values by name.</summary>
    public readonly struct Fields : IEnumerable<KeyValuePair<string, Value>>
    {
        // As an object, since some runtimes cannot load a struct that holds an array of itself.
        private readonly object? pairs;

        internal unsafe Fields(DenizenField* fields, nuint count) =>
            pairs = Lent.ToArray<DenizenField, KeyValuePair<string, Value>>(fields, count);

        internal Fields(IEnumerable<KeyValuePair<string, Value>> fields) => pairs = fields.ToArray();

        private KeyValuePair<string, Value>[] Pairs =>
            (KeyValuePair<string, Value>[]?)pairs ?? Array.Empty<KeyValuePair<string, Value>>();

        /// <summary>With none of this name, its kind is <see cref="ValueKind.Nothing"/>.</summary>
        public Value this[string name]
        {
            get
            {
                foreach (var pair in Pairs)
                {
                    if (pair.Key == name) return pair.Value;
                }
                return default;
            }
        }

        public IEnumerator<KeyValuePair<string, Value>> GetEnumerator() =>
            ((IEnumerable<KeyValuePair<string, Value>>)Pairs).GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    internal unsafe partial struct DenizenField : ILent<KeyValuePair<string, Value>>
    {
        public KeyValuePair<string, Value> Copy() => KeyValuePair.Create(Lent.Text(name), new Value(value));
    }
}
