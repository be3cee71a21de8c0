/* No exception passes through jsrun's own frames, and debuggers follow its frame pointers. */
SECTIONS { /DISCARD/ : { *(.eh_frame) *(.gcc_except_table*) } } INSERT AFTER .text;
