# Builds midq for FetchContent and add_subdirectory, by running `cargo xtask dist` for the compiler's target.
cmake_minimum_required(VERSION 3.18...3.25)
project(midq LANGUAGES NONE)
if(NOT CMAKE_C_COMPILER_LOADED AND NOT CMAKE_CXX_COMPILER_LOADED)
  enable_language(C)
endif()
include(capi/midq.cmake)

set(MIDQ_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds midq")
find_program(MIDQ_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin")
if(NOT MIDQ_CARGO)
  message(FATAL_ERROR "Building midq needs Rust's cargo. Install it, or use find_package with a prebuilt prefix.")
endif()
execute_process(COMMAND "${MIDQ_CARGO}" --version --verbose OUTPUT_VARIABLE cargo_version)

midq_compiler_target(target)
string(FIND "${cargo_version}" "host: ${target}\n" host_line)
set(environment "CARGO_TARGET_DIR=${MIDQ_CARGO_TARGET_DIR}")
if(host_line GREATER -1 OR (target STREQUAL "another kind of Linux" AND NOT CMAKE_CROSSCOMPILING))
  set(dist host)
elseif(target MATCHES "-none|^aarch64-unknown-|-darwin$|^x86_64-pc-windows-")
  set(dist "${target}")
  # Linux and Xtensa archives are sealed by the toolchain's own binutils, whatever they are called.
  if(NOT CMAKE_OBJCOPY MATCHES "llvm-objcopy" AND CMAKE_OBJCOPY MATCHES "^(.+-)objcopy(\\.exe)?$")
    list(APPEND environment "MIDQ_TOOL_PREFIX=${CMAKE_MATCH_1}")
  endif()
else()
  midq_mismatch(text "${target}" "midq has no library for that")
  message(FATAL_ERROR "${text}")
endif()
message(STATUS "midq: building for ${target}")

set(prefix "${MIDQ_CARGO_TARGET_DIR}/dist/${dist}")
midq_libraries(libraries "${target}" "${prefix}")
# Cargo knows what is out of date, so this always runs. It cannot reach the job server that MAKEFLAGS names.
add_custom_target(midq_dist ALL
  COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS --unset=CC ${environment}
    "${MIDQ_CARGO}" run --quiet --locked --package xtask -- dist --prefix-only --target "${dist}"
  BYPRODUCTS ${libraries}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Building midq for ${target}"
  VERBATIM)

midq_import("${target}" "${PROJECT_SOURCE_DIR}/include" "${prefix}" GLOBAL)
add_dependencies(midq::midq midq_dist)
if(TARGET midq::shared)
  add_dependencies(midq::shared midq_dist)
endif()

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  install(DIRECTORY "${prefix}/" DESTINATION . USE_SOURCE_PERMISSIONS)
endif()
