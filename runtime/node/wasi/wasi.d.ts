/** The state of one WASI object. */
interface WasiGuest {
  args: string[];
  environment: string[];
  descriptors: InstanceType<typeof import('./descriptors').Descriptors>;
  returnOnExit: boolean;
  /** Undefined until it is started, and no call runs before that. */
  memory: InstanceType<typeof import('./abi').GuestMemory>;
}

/** By name: a letter for each argument's type, and the call, which throws if it fails. */
type WasiCalls = Record<string, [string, (guest: WasiGuest, ...args: any[]) => void]>;

/** The Stats or Dirent of `fs`. */
type WasiEntry = Record<`is${'File' | 'Directory' | 'SymbolicLink' | 'CharacterDevice' | 'BlockDevice' | 'Socket' | 'FIFO'}`, () => boolean>;
type WasiStatus = WasiEntry & Record<'dev' | 'ino' | 'nlink' | 'size' | 'atimeNs' | 'mtimeNs' | 'ctimeNs', bigint>;
