target_link_libraries(${unit_test} PRIVATE mc_backend)
