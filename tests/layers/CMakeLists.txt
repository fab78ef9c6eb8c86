set(check -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
add_test(NAME layers.kept COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} ${check})

# The check must refuse `line` in `file`, in a tree that has little else.
function(mote_add_breach name file line complaint)
    set(tree ${CMAKE_CURRENT_BINARY_DIR}/${name})
    file(WRITE ${tree}/effectors/include/mote/effectors.hpp "")
    file(WRITE ${tree}/${file} "${line}\n")
    add_test(NAME layers.${name} COMMAND ${CMAKE_COMMAND} -DROOT=${tree} ${check})
    set_tests_properties(layers.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${file} ${complaint}")
endfunction()

mote_add_breach(upward framework/src/a.cpp "#include <mote/effectors.hpp>" "uses effectors")
mote_add_breach(relative framework/src/a.cpp "#include \"../../effectors/include/mote/effectors.hpp\"" "uses effectors")
mote_add_breach(sideways framework/sfml/CMakeLists.txt "target_link_libraries(a Mote::effectors)" "uses effectors")
mote_add_breach(outside effectors/src/a.cpp "#include <SFML/Graphics.hpp>" "uses SFML")
mote_add_breach(exposed effectors/include/mote/a.hpp "#include <hwy/highway.h>" "exposes hwy")
mote_add_breach(macro effectors/include/mote/a.hpp "int a = std::min(1, 2);" "calls min")
