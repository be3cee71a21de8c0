interface SystemNatives {
  // lookup.cpp
  lookUpHost(request: object, name: string, domain: number, flags: number): void;
  lookUpService(request: object, host: string, port: number): void;
}
