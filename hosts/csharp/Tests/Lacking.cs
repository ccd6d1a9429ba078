#if NETSTANDARD
// The compiler wants these, which .NET Standard lacks.
namespace System.Runtime.CompilerServices
{
    static class IsExternalInit { }

    [AttributeUsage(AttributeTargets.Parameter)]
    sealed class CallerArgumentExpressionAttribute(string parameterName) : Attribute
    {
        public string ParameterName => parameterName;
    }
}
#endif
