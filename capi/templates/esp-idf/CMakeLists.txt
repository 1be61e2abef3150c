idf_component_register(INCLUDE_DIRS include LDFRAGMENTS linker.lf)

include("${CMAKE_CURRENT_LIST_DIR}/midq.cmake")
midq_choose_archive(archive "${CMAKE_CURRENT_LIST_DIR}/lib")
add_prebuilt_library(midq_archive "${archive}")
target_link_libraries(${COMPONENT_LIB} INTERFACE midq_archive)
