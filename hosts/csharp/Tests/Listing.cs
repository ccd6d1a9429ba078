using System.Reflection;

/// <summary>All that a program can rely on in the wrapper, as api.txt has it.</summary>
static class Listing
{
    const BindingFlags Own =
        BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    static readonly NullabilityInfoContext Nullability = new();

    public static void Print(Assembly wrapper)
    {
        foreach (var type in wrapper.GetExportedTypes().OrderBy(type => type.FullName, StringComparer.Ordinal))
        {
            Console.WriteLine(Heading(type));
            foreach (var member in Members(type)) Console.WriteLine($"    {member}");
            Console.WriteLine();
        }
    }

    static bool IsDelegate(Type type) => type.IsSubclassOf(typeof(Delegate));

    static string Heading(Type type)
    {
        if (type.IsEnum) return $"enum {type.FullName} : {Name(type.GetEnumUnderlyingType())}";
        if (IsDelegate(type)) return $"delegate {type.FullName}";
        var isReadOnly = type.CustomAttributes.Any(it => it.AttributeType.Name == "IsReadOnlyAttribute");
        var sort = type.IsValueType
            ? isReadOnly ? "readonly struct" : "struct"
            : type.IsSealed ? "sealed class" : "class";
        var bases = type.GetInterfaces().Except(type.BaseType!.GetInterfaces()).Select(it => Name(it))
            .Order(StringComparer.Ordinal).ToList();
        if (type.IsClass && type.BaseType != typeof(object)) bases.Insert(0, Name(type.BaseType));
        return $"{sort} {type.FullName}{(bases.Count > 0 ? " : " : "")}{string.Join(", ", bases)}";
    }

    static IEnumerable<string> Members(Type type)
    {
        if (type.IsEnum) return Enum.GetValues(type).Cast<Enum>().Select(value => $"{value} = {value:D}");
        if (IsDelegate(type)) return [Describe(type.GetMethod("Invoke")!)];
        var accessors = type.GetProperties(Own).SelectMany(property => property.GetAccessors());
        return type.GetMembers(Own).Except(accessors).Select(Describe).Order(StringComparer.Ordinal);
    }

    static string Describe(MemberInfo member) => member switch
    {
        ConstructorInfo it => $"new({Parameters(it.GetParameters())})",
        MethodInfo it =>
            $"{it.Name}({Parameters(it.GetParameters())}): {Name(it.ReturnParameter)}{(it.IsStatic ? ", static" : "")}",
        PropertyInfo it => Property(it),
        FieldInfo it => $"{it.Name}: {Name(it.FieldType)}, field",
        _ => $"{member.Name}, {member.MemberType}",
    };

    static string Property(PropertyInfo property)
    {
        var index = property.GetIndexParameters();
        var name = index.Length > 0 ? $"this[{Parameters(index)}]" : property.Name;
        var access = property.GetSetMethod() == null ? "get;" : "get; set;";
        var isStatic = property.GetAccessors()[0].IsStatic;
        var type = Name(property.PropertyType, Nullability.Create(property).ReadState);
        return $"{name} {{ {access} }}: {type}{(isStatic ? ", static" : "")}";
    }

    // Callers may name a parameter, and have its default compiled in.
    static string Parameters(ParameterInfo[] parameters) => string.Join(", ", parameters.Select(it =>
        $"{Name(it)} {it.Name}" + (!it.HasDefaultValue ? "" : it.DefaultValue switch
        {
            null => " = default",
            string text => $" = \"{text}\"",
            var value => $" = {value}",
        })));

    static string Name(ParameterInfo it) => Name(it.ParameterType, Nullability.Create(it).ReadState);

    static string Name(Type type, NullabilityState state = NullabilityState.Unknown)
    {
        if (Nullable.GetUnderlyingType(type) is { } inner) return $"{Name(inner)}?";
        var arguments = string.Join(", ", type.GenericTypeArguments.Select(it => Name(it)));
        var name = type.IsGenericType ? $"{type.Name.Split('`')[0]}<{arguments}>" : type.Name;
        return state == NullabilityState.Nullable ? $"{name}?" : name;
    }
}
