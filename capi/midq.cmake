# What every CMake route to midq shares. target.c lies beside this file.
cmake_policy(VERSION 3.18...3.25)

# Sets `out` to what the project's compiler makes code for, as target.c names it. Further arguments are compiler flags.
function(midq_compiler_target out)
  if(CMAKE_C_COMPILER_LOADED)
    set(probe "${CMAKE_CURRENT_BINARY_DIR}/midq-target/target.c")
  elseif(CMAKE_CXX_COMPILER_LOADED)
    set(probe "${CMAKE_CURRENT_BINARY_DIR}/midq-target/target.cpp")
  else()
    message(FATAL_ERROR "midq needs the C or CXX language: call project() first.")
  endif()
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/target.c" "${probe}" COPYONLY)

  # try_compile knows the toolchain's flags, but not those of add_compile_options.
  get_directory_property(options COMPILE_OPTIONS)
  string(GENEX_STRIP "${options}" options)
  list(APPEND options ${ARGN} ${MIDQ_CPU_FLAGS})
  list(TRANSFORM options REPLACE "^SHELL:" "")
  try_compile(_midq_compiled "${CMAKE_CURRENT_BINARY_DIR}/midq-target" "${probe}"
    COMPILE_DEFINITIONS ${options} OUTPUT_VARIABLE output)
  unset(_midq_compiled CACHE)
  if(NOT output MATCHES "compiles for: ([^\"]+)")
    message(FATAL_ERROR "midq could not ask the compiler for its target:\n${output}")
  endif()
  set(${out} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

# Sets `out` to the message for a compiler whose target has no library. `offer` says what there is.
function(midq_mismatch out target offer)
  string(CONCAT text "The compiler makes code for ${target}, but ${offer}. If the flags that choose the processor are "
    "not in the toolchain file, CMAKE_<LANG>_FLAGS or add_compile_options, repeat them in MIDQ_CPU_FLAGS.")
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Sets `out` to the archive under `folder`/TARGET that suits the compiler. Further arguments are compiler flags.
function(midq_choose_archive out folder)
  midq_compiler_target(target ${ARGN})
  if(NOT EXISTS "${folder}/${target}/libmidq.a")
    file(GLOB present RELATIVE "${folder}" "${folder}/*")
    list(JOIN present ", " present)
    midq_mismatch(text "${target}" "this copy of midq has archives only for ${present}")
    message(FATAL_ERROR "${text}")
  endif()
  set(${out} "${folder}/${target}/libmidq.a" PARENT_SCOPE)
endfunction()

# Defines midq::midq and, for Linux, midq::shared. A further argument GLOBAL shows them to the whole project.
function(midq_import target include lib)
  add_library(midq::midq STATIC IMPORTED ${ARGN})
  # Without --gc-sections, a program would hold every function for all eight element types.
  set_target_properties(midq::midq PROPERTIES IMPORTED_LOCATION "${lib}/libmidq.a"
    INTERFACE_INCLUDE_DIRECTORIES "${include}" INTERFACE_LINK_OPTIONS "LINKER:--gc-sections")
  if(NOT target MATCHES "-none-")
    set_target_properties(midq::midq PROPERTIES INTERFACE_LINK_LIBRARIES "pthread;dl;m")
    add_library(midq::shared SHARED IMPORTED ${ARGN})
    set_target_properties(midq::shared PROPERTIES IMPORTED_LOCATION "${lib}/libmidq.so"
      INTERFACE_INCLUDE_DIRECTORIES "${include}")
  endif()
endfunction()
