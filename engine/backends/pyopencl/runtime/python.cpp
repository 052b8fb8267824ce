#include "backends/pyopencl/runtime/python.h"

#include "core/base/errors.h"

namespace speedlab {
namespace {

void startPython() {
    if (Py_IsInitialized() != 0) {
        return;
    }
    PyConfig config;
    PyConfig_InitPythonConfig(&config);
    config.install_signal_handlers = 0;
    // Otherwise it takes the packages of whichever Python comes first on the PATH.
    PyConfig_SetBytesString(&config, &config.program_name, SPEEDLAB_PYTHON);
    const PyStatus status = Py_InitializeFromConfig(&config);
    PyConfig_Clear(&config);
    if (PyStatus_Exception(status) != 0) {
        throw Error("Python could not be started: {}",
                    status.err_msg == nullptr ? "it exited" : status.err_msg);
    }
}

std::string textOf(PyObject* object) {
    const std::unique_ptr<PyObject, decltype(&Py_DecRef)> text(PyObject_Str(object), Py_DecRef);
    const char* characters = text ? PyUnicode_AsUTF8(text.get()) : nullptr;
    return characters == nullptr ? "" : characters;
}

[[noreturn]] void throwPythonsException() {
    PyObject* type = nullptr;
    PyObject* value = nullptr;
    PyObject* traceback = nullptr;
    PyErr_Fetch(&type, &value, &traceback);
    // Until then the value is only the exception's argument.
    PyErr_NormalizeException(&type, &value, &traceback);
    const std::string message = fmt::format("{}: {}", PyExceptionClass_Name(type), textOf(value));
    for (PyObject* part : {type, value, traceback}) {
        Py_DecRef(part);
    }
    throw Error("Python raised {}", message);
}

} // namespace

PythonObject::PythonObject(PyObject* owned) : object_(owned, Py_DecRef) {
    if (owned == nullptr) {
        throwPythonsException();
    }
}

PythonObject PythonObject::imported(const char* module) {
    startPython();
    return PythonObject(PyImport_ImportModule(module));
}

PythonObject PythonObject::moduleOf(const char* name, const char* source) {
    startPython();
    const PythonObject code(Py_CompileString(source, name, Py_file_input));
    return PythonObject(PyImport_ExecCodeModule(name, code.get()));
}

PythonObject PythonObject::viewOf(const Memory& memory) {
    return PythonObject(PyMemoryView_FromMemory(reinterpret_cast<char*>(memory.data()),
                                                static_cast<Py_ssize_t>(memory.size()), PyBUF_WRITE));
}

std::string PythonObject::text() const {
    return textOf(get());
}

} // namespace speedlab
