# The kernels are built once for each instruction set, and the renderer chooses at run time.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(src/cpu/kernels/avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
  set_source_files_properties(src/cpu/kernels/avx512.c PROPERTIES
                              COMPILE_OPTIONS "-mavx512f;-mavx512dq;-mfma")

  # With Zydis, long draws also get machine code of their own.
  find_library(ZYDIS_LIBRARY Zydis)
  find_path(ZYDIS_INCLUDE Zydis/Encoder.h)
  if(ZYDIS_LIBRARY AND ZYDIS_INCLUDE)
    set_source_files_properties(src/cpu/generate/generate.c src/cpu/generate/x86.c PROPERTIES
                                COMPILE_DEFINITIONS SCRIM_HAS_ZYDIS
                                INCLUDE_DIRECTORIES ${ZYDIS_INCLUDE})
    target_link_libraries(core PUBLIC ${ZYDIS_LIBRARY})
  endif()
endif()
