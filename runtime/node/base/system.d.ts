// The internals of the Node layer. Each folder's natives.d.ts adds to SystemNatives, where a negative number is an error's.

type SystemPath = string | Uint8Array;
type SystemFile = SystemPath | number;

declare const $system: SystemNatives;

/** The wrapper of each module, by its name. */
declare const $nodeModulePaths: Record<string, string>;
declare function $compileNodeModule(name: string, path: string): Callable;
declare var $compileAllModules: () => void;
declare var $dropRareModules: () => void;
declare var $nodeModuleNames: string[];
/** Opens lib/libjsnap-NAME.so. Each such library adds its name and its natives to NativeLibraries. */
declare function $nativeLibrary<Name extends keyof NativeLibraries>(name: Name): NativeLibraries[Name];
interface NativeLibraries {}
declare var $main: () => never;
declare var $forcePath: (value: any) => any;
declare var $scanProgram: (...options: any[]) => string;
declare var $embedProgram: (manifest: string, contents: Uint8Array[]) => void;
