#pragma once

#include "core/system/memory.h"

#include <Python.h>

#include <string>

namespace speedlab {

/// A reference to an object of the embedded interpreter, which the helper's one working thread uses.
class PythonObject {
public:
    /// Takes over what a function of Python's has returned. Throws Error for null, with Python's exception.
    explicit PythonObject(PyObject* owned);

    /// These start the interpreter, if it is not running yet.
    static PythonObject imported(const char* module);
    static PythonObject moduleOf(const char* name, const char* source);

    /// A writable memoryview, for which the memory must stay.
    static PythonObject viewOf(const Memory& memory);

    /// Calls its method or function, with arguments in the format of Py_BuildValue.
    template <typename... Arguments>
    PythonObject call(const char* name, const char* format = nullptr, Arguments... arguments) const {
        return PythonObject(PyObject_CallMethod(get(), name, format, arguments...));
    }

    PythonObject attribute(const char* name) const {
        return PythonObject(PyObject_GetAttrString(get(), name));
    }
    /// As str() gives it.
    std::string text() const;
    PyObject* get() const { return object_.get(); }

private:
    std::shared_ptr<PyObject> object_;
};

} // namespace speedlab
