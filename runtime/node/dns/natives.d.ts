interface SystemNatives {
  // lookup.cpp
  lookUpHost(request: object, name: string, domain: number, flags: number): void;
  lookUpService(request: object, host: string, port: number): void;
}

interface NativeLibraries {
  dns: {
    // library/channel.cpp
    systemServers(): any[];
    openChannel(timeout: number, tries: number, servers?: any[], local4?: Uint8Array, local6?: Uint8Array): number;
    ask(id: number, number: number, subject: string | Uint8Array, type?: number): void;
  };
}
