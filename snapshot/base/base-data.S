// What the bootstrap program wrote. The snapshot fills whole pages, which the loader moves into the cage.
  .section .rodata.jsnap_base, "a"
  .balign 4096
  .globl baseSnapshotBytes, embeddedFilesStart, embeddedFilesEnd
  .hidden baseSnapshotBytes, embeddedFilesStart, embeddedFilesEnd
baseSnapshotBytes:
  .incbin "base.jsnap"
  .balign 4096
embeddedFilesStart:
  .incbin "embedded-files.bin"
embeddedFilesEnd:

  .section .note.GNU-stack, "", @progbits
