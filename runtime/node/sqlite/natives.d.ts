/** What a native gives to stand for a connection, a statement, a session or a backup. */
type SqliteHandle = object;

interface NativeLibraries {
  sqlite: {
    // library/connection.cpp
    open(path: string | Uint8Array, readOnly: boolean, callbacks: Function[]): SqliteHandle;
    close(connection: SqliteHandle): void;
    configure(connection: SqliteHandle, option: number, enabled: boolean): void;
    setBusyTimeout(connection: SqliteHandle, milliseconds: number): void;
    limit(connection: SqliteHandle, limit: number, value: number): number;
    exec(connection: SqliteHandle, sql: string): void;
    isTransaction(connection: SqliteHandle): boolean;
    location(connection: SqliteHandle, schema: string): string | undefined;
    loadExtension(connection: SqliteHandle, path: string, entryPoint?: string): void;
    serialize(connection: SqliteHandle, schema: string): Uint8Array;
    deserialize(connection: SqliteHandle, schema: string, bytes: Uint8Array): void;
    // library/statement.cpp
    prepare(connection: SqliteHandle, sql: string): SqliteHandle;
    finalize(statement: SqliteHandle): void;
    finalizeAll(connection: SqliteHandle): void;
    parameterNames(statement: SqliteHandle): (string | null)[];
    start(statement: SqliteHandle, values: unknown[]): void;
    next(statement: SqliteHandle, flags: number): object | undefined;
    reset(statement: SqliteHandle): void;
    first(statement: SqliteHandle, values: unknown[], flags: number): object | undefined;
    all(statement: SqliteHandle, values: unknown[], flags: number): object[];
    run(statement: SqliteHandle, values: unknown[], flags: number): (number | bigint)[];
    columns(statement: SqliteHandle): (string | null)[][];
    sourceSql(statement: SqliteHandle): string;
    expandedSql(statement: SqliteHandle): string;
    statistic(statement: SqliteHandle, counter: number, resets: boolean): number;
    // library/functions.cpp
    defineFunction(
      connection: SqliteHandle,
      name: string,
      arity: number,
      flags: number,
      firstSlot: number,
      wantsBigInts: boolean,
      slotCount: number,
    ): void;
    useAuthorizer(connection: SqliteHandle, enabled: boolean): void;
    // library/virtual-table.cpp
    defineModule(
      connection: SqliteHandle,
      name: string,
      slot: number,
      schema: string,
      isHidden: boolean[],
      wantsBigInts: boolean,
      isDirectOnly: boolean,
    ): void;
    // library/session.cpp
    createSession(connection: SqliteHandle, schema: string, table?: string): SqliteHandle;
    changesOf(session: SqliteHandle, isPatch: boolean): Uint8Array;
    closeSession(session: SqliteHandle): void;
    applyChangeset(connection: SqliteHandle, bytes: Uint8Array, filter: Function, onConflict: Function): boolean;
    // library/backup.cpp
    startBackup(source: SqliteHandle, sourceSchema: string, target: SqliteHandle, targetSchema: string): SqliteHandle;
    stepBackup(backup: SqliteHandle, pages: number): [isDone: boolean, isHeldUp: boolean, total: number, left: number];
    finishBackup(backup: SqliteHandle): void;
  };
}
