foreach(case IN ITEMS added installed downloaded kept forbidden unreachable tampered)
    add_test(NAME dependencies.${case} COMMAND ${CMAKE_COMMAND} -DCASE=${case} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${case}
        "-DGENERATOR=${CMAKE_GENERATOR}" -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
endforeach()
