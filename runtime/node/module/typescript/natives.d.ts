interface SystemNatives {
  // strip-types.cpp
  stripTypes(text: string): string | [message: string, position: number, isUnsupported: boolean];
}
