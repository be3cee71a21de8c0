// What the bootstrap program wrote. The snapshot fills whole pages, which the loader moves into the cage.
// As large data it gets the last segment of the file, which `jsc-aot build --exe` cuts off.
  .section .lrodata, "al", @progbits
  .balign 4096
  .globl baseSnapshotBytes, embeddedFilesStart, embeddedFilesEnd
  .hidden baseSnapshotBytes, embeddedFilesStart, embeddedFilesEnd
baseSnapshotBytes:
  .incbin "base.jsnap"
  .balign 4096

  .section .rodata
embeddedFilesStart:
  .incbin "embedded-files.bin"
embeddedFilesEnd:

  .section .note.GNU-stack, "", @progbits
