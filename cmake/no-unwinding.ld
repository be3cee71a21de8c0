/* No exception passes through the frames of jsrun or its compiler, and debuggers follow their frame pointers. */
SECTIONS { /DISCARD/ : { *(.eh_frame) *(.gcc_except_table*) } } INSERT AFTER .text;
