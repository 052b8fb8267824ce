# CPack runs this on the staged files. Its own search would make every backend's libraries hard dependencies.

set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})

# The packages whose libraries these programs link to, as a list.
function(packages_needed_by result)
    # dpkg-shlibdeps works only in what looks like a source package.
    set(folder ${CPACK_TOPLEVEL_DIRECTORY}/shlibdeps)
    file(WRITE ${folder}/debian/control "")
    execute_process(COMMAND dpkg-shlibdeps -O --ignore-missing-info --warnings=0 ${ARGN}
        WORKING_DIRECTORY ${folder} OUTPUT_VARIABLE line OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "shlibs:Depends=" "" line "${line}")
    string(REPLACE ", " ";" packages "${line}")
    set(${result} ${packages} PARENT_SCOPE)
endfunction()

packages_needed_by(required ${prefix}/bin/speedlab ${prefix}/libexec/speedlab/speedlab-host)
file(GLOB helpers LIST_DIRECTORIES false ${prefix}/libexec/speedlab/*)
packages_needed_by(optional ${helpers})
foreach(package IN LISTS required)
    string(REGEX REPLACE " .*" "" name ${package})
    string(REPLACE "+" "[+]" name ${name})
    list(FILTER optional EXCLUDE REGEX "^${name}( |$)")
endforeach()

# No file's header names what is loaded at run time.
list(APPEND required qt6-qpa-plugins qt6-image-formats-plugins fonts-dejavu-core libmuparser2v5 libseccomp2)
list(APPEND optional "pocl-opencl-icd | opencl-icd" oclgrind libclblast1 libopenblas0-pthread liblapacke)
list(JOIN required ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
list(JOIN optional ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
