jsnap_native_library(intl icui18n icuuc)
set_source_files_properties(calendar.cpp PROPERTIES COMPILE_OPTIONS -frtti)

# ICU's data is a file of its own, which data.cpp gives to ICU an item at a time.
set(icu_version 72)
target_link_options(jsnap-intl PRIVATE LINKER:--wrap=udata_open_${icu_version},--wrap=udata_openChoice_${icu_version})
find_library(icudata_archive libicudata.a REQUIRED)
set(icu_data ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/jsnap-icu.dat)
add_custom_command(OUTPUT ${icu_data} DEPENDS ${icudata_archive}
  COMMAND ${CMAKE_AR} x ${icudata_archive}
  COMMAND ${CMAKE_OBJCOPY} -O binary --only-section=.rodata icudt${icu_version}l_dat.o ${icu_data}
  COMMAND ${CMAKE_COMMAND} -E rm icudt${icu_version}l_dat.o)
target_sources(jsnap-intl PRIVATE ${icu_data})
install(FILES ${icu_data} DESTINATION lib)
