jsnap_sources(graph_sources compiler/graph)
jsnap_sources(type_sources compiler/types)
target_sources(${unit_test} PRIVATE ${graph_sources} ${type_sources} ${PROJECT_SOURCE_DIR}/compiler/passes/reducer.cpp)
target_link_libraries(${unit_test} PRIVATE engine)
