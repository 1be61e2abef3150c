# Defines midq::midq and, except for firmware, midq::shared, if this prefix suits the project's compiler.
include("${CMAKE_CURRENT_LIST_DIR}/midq.cmake")
get_filename_component(_midq_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

midq_compiler_target(_midq_wanted)
if(NOT _midq_wanted STREQUAL "@TARGET@")
  set(${CMAKE_FIND_PACKAGE_NAME}_FOUND FALSE)
  midq_mismatch(${CMAKE_FIND_PACKAGE_NAME}_NOT_FOUND_MESSAGE "${_midq_wanted}"
    "${_midq_prefix} holds midq for @TARGET@")
elseif(NOT TARGET midq::midq)
  midq_import("@TARGET@" "${_midq_prefix}/include" "${_midq_prefix}")
endif()
unset(_midq_prefix)
unset(_midq_wanted)
