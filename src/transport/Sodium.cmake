# libsodium for another system, from the distribution's source.
set(VERNIER_SODIUM_SOURCE "" CACHE PATH "libsodium 1.0.18's source, in place of Debian's")

# Sets a variable to the folder of the source, or warns and leaves it empty.
function(vernier_fetch_sodium variable)
  set(folder "${VERNIER_SODIUM_SOURCE}")
  if(NOT folder)
    execute_process(COMMAND sh "${PROJECT_SOURCE_DIR}/scripts/release/sodium"
      OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_VARIABLE errors)
  endif()
  if(NOT folder)
    message(WARNING "This build will have no online play, as Debian's source of libsodium could "
      "not be fetched. VERNIER_SODIUM_SOURCE can name a folder that has it.\n${errors}")
  endif()
  set(${variable} "${folder}" PARENT_SCOPE)
endfunction()

# Compiles into a library only what src/transport calls, in its portable form.
function(vernier_compile_sodium target source)
  set(root "${source}/src/libsodium")
  set(files
    crypto_aead/chacha20poly1305/sodium/aead_chacha20poly1305
    crypto_core/ed25519/ref10/ed25519_ref10
    crypto_core/salsa/ref/core_salsa_ref
    crypto_generichash/crypto_generichash
    crypto_generichash/blake2b/ref/blake2b-compress-ref
    crypto_generichash/blake2b/ref/blake2b-ref
    crypto_generichash/blake2b/ref/generichash_blake2b
    crypto_kx/crypto_kx
    crypto_onetimeauth/poly1305/onetimeauth_poly1305
    crypto_onetimeauth/poly1305/donna/poly1305_donna
    crypto_pwhash/argon2/argon2
    crypto_pwhash/argon2/argon2-core
    crypto_pwhash/argon2/argon2-encoding
    crypto_pwhash/argon2/argon2-fill-block-ref
    crypto_pwhash/argon2/blake2b-long
    crypto_pwhash/argon2/pwhash_argon2id
    crypto_scalarmult/crypto_scalarmult
    crypto_scalarmult/curve25519/scalarmult_curve25519
    crypto_scalarmult/curve25519/ref10/x25519_ref10
    crypto_stream/chacha20/stream_chacha20
    crypto_stream/chacha20/ref/chacha20_ref
    crypto_stream/salsa20/stream_salsa20
    crypto_stream/salsa20/ref/salsa20_ref
    crypto_verify/sodium/verify
    randombytes/randombytes
    sodium/codecs
    sodium/core
    sodium/runtime
    sodium/utils)
  if(NOT EMSCRIPTEN)
    list(APPEND files randombytes/sysrandom/randombytes_sysrandom)
  endif()
  list(TRANSFORM files REPLACE "(.+)" "${root}/\\1.c")

  # Its configure script would write this header, of which it has a finished copy for Windows.
  set(made "${CMAKE_CURRENT_BINARY_DIR}/include")
  configure_file("${source}/builds/msvc/version.h" "${made}/sodium/version.h" COPYONLY)
  set(headers "${root}/include" "${root}/include/sodium" "${made}")

  add_library(vernier_sodium OBJECT ${files})
  set_target_properties(vernier_sodium PROPERTIES C_STANDARD 11 C_EXTENSIONS ON)
  target_include_directories(vernier_sodium PRIVATE ${headers})
  target_compile_definitions(vernier_sodium PRIVATE CONFIGURED SODIUM_STATIC
    $<$<STREQUAL:${CMAKE_C_BYTE_ORDER},LITTLE_ENDIAN>:NATIVE_LITTLE_ENDIAN>
    $<$<PLATFORM_ID:Linux>:HAVE_PTHREAD>)
  target_compile_options(vernier_sodium PRIVATE -w $<IF:$<BOOL:${EMSCRIPTEN}>,-Os,-O2>
    -fno-strict-aliasing -fno-strict-overflow "-ffile-prefix-map=${source}=libsodium")

  target_sources(${target} PRIVATE $<TARGET_OBJECTS:vernier_sodium>)
  target_include_directories(${target} SYSTEM PRIVATE ${headers})
  target_compile_definitions(${target} PRIVATE SODIUM_STATIC)
  # For a release's archive.
  configure_file("${source}/LICENSE" "${CMAKE_BINARY_DIR}/libsodium.txt" COPYONLY)
endfunction()
