interface NativeLibraries {
  http: {
    // library/parser.cpp
    createParser(readsResponses: boolean, maxHeadSize: number, isLenient: boolean): object;
    parse(parser: object, bytes: Uint8Array | undefined, offset: number, skipsBody: boolean): any[];
    freeParser(parser: object): void;
  };
}
