// What the bootstrap program wrote. The snapshot fills whole pages, which the loader moves into the cage.
// As large data it follows the tables of large-table.h in the last segment, which `jsc-aot build --exe` cuts off.
  .section .lrodata, "al", @progbits
  .balign 4096
  .globl baseSnapshotBytes
  .hidden baseSnapshotBytes
baseSnapshotBytes:
  .incbin "base.jsnap"
  .balign 4096

  .section .note.GNU-stack, "", @progbits
