// Errors, callbacks and the ownership of handles. Include <rbm.hpp>, not this file.

#ifndef RBM_BASE_HPP
#define RBM_BASE_HPP

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "../rbm.h"

namespace rbm {

using Path = std::filesystem::path;

/// A failed call. what() names the cause.
class Error : public std::runtime_error {
public:
    Error(rbm_status status, const char *message) : std::runtime_error(message), status_(status) {}

    rbm_status status() const noexcept { return status_; }

private:
    rbm_status status_;
};

/// Throws unless a C function has succeeded.
inline void check(rbm_status status) {
    if (status != RBM_OK) throw Error(status, rbm_last_error());
}

/// The version of the library that is loaded.
inline std::string version() { return rbm_version(); }

/// How far a long call has come: `done` of `total`.
using Progress = rbm_progress;

/// What a callback wants.
enum class Flow { go_on, stop };

/// Anything that can be called with a Progress, and returns a Flow or nothing. It runs on the
/// calling thread, about ten times a second.
class Callback {
public:
    Callback() = default;

    template <class F, class Answer = std::invoke_result_t<F &, const Progress &>>
    Callback(F function) {
        static_assert(std::is_void_v<Answer> || std::is_same_v<Answer, Flow>,
                      "a progress callback returns rbm::Flow or nothing");
        // Shared, so that a lambda that can only be moved will do.
        function_ = [kept = std::make_shared<F>(std::move(function))](const Progress &progress) {
            if constexpr (std::is_void_v<Answer>) {
                (*kept)(progress);
                return Flow::go_on;
            } else {
                return (*kept)(progress);
            }
        };
    }

    Flow operator()(const Progress &progress) const {
        return function_ ? function_(progress) : Flow::go_on;
    }

private:
    std::function<Flow(const Progress &)> function_;
};

namespace detail {

/// Carries an exception around the library, through which none may unwind.
template <class Function>
class Relay {
public:
    explicit Relay(const Function &function) : function_(function) {}

    static int on_progress(const rbm_progress *progress, void *self) noexcept {
        return static_cast<Relay *>(self)->ask(*progress);
    }

    static int on_bytes(const void *bytes, std::size_t length, void *self) noexcept {
        return static_cast<Relay *>(self)->ask(static_cast<const char *>(bytes), length);
    }

    /// The exception comes first, since the call may have ended well in spite of it.
    void finish(rbm_status status) const {
        if (thrown_) std::rethrow_exception(thrown_);
        check(status);
    }

private:
    template <class... Arguments>
    int ask(const Arguments &...arguments) noexcept {
        try {
            return thrown_ || function_(arguments...) == Flow::stop;
        } catch (...) {
            thrown_ = std::current_exception();
            return 1;
        }
    }

    const Function &function_;
    std::exception_ptr thrown_;
};

/// Owns a handle. After a move it is NULL, which the library refuses.
template <class T, void (*Free)(T *)>
class Owner {
public:
    /// Takes over a handle from C.
    explicit Owner(T *handle) noexcept : handle_(handle) {}
    Owner(Owner &&other) noexcept : handle_(other.release()) {}
    Owner &operator=(Owner &&other) noexcept {
        Free(std::exchange(handle_, other.release()));
        return *this;
    }
    ~Owner() { Free(handle_); }

    T *get() noexcept { return handle_; }
    const T *get() const noexcept { return handle_; }
    /// Gives the handle up to C.
    T *release() noexcept { return std::exchange(handle_, nullptr); }

private:
    T *handle_;
};

/// The value that a C function stores through its last argument.
template <class T, class Function, class... Arguments>
T fetch(Function function, Arguments... arguments) {
    T value{};
    if constexpr (std::is_class_v<T>) value.size = sizeof value;
    check(function(arguments..., &value));
    return value;
}

/// The object that a long call makes.
template <class Object, class Function, class... Arguments>
Object make_watched(const Callback &callback, Function function, Arguments... arguments) {
    Relay relay(callback);
    decltype(std::declval<Object &>().get()) handle = nullptr;
    rbm_status status = function(arguments..., relay.on_progress, &relay, &handle);
    Object object(handle);
    relay.finish(status);
    return object;
}

/// An Owner whose copies have handles of their own.
template <class T, void (*Free)(T *), rbm_status (*Clone)(const T *, T **)>
class Value : public Owner<T, Free> {
public:
    explicit Value(T *handle) noexcept : Owner<T, Free>(handle) {}
    Value(const Value &other) : Value(fetch<T *>(Clone, other.get())) {}
    Value(Value &&) noexcept = default;
    Value &operator=(const Value &other) { return *this = Value(other); }
    Value &operator=(Value &&) noexcept = default;
};

/// The text that a C function copies into its last three arguments.
template <class Function, class... Arguments>
std::string fetch_text(Function function, Arguments... arguments) {
    std::string text(fetch<std::size_t>(function, arguments..., nullptr, std::size_t{0}), '\0');
    check(function(arguments..., text.data(), text.size() + 1, nullptr));
    return text;
}

/// The same text for C, which would take a NUL in it for its end.
inline const char *c_str(const std::string &text) {
    if (text.find('\0') != text.npos) throw Error(RBM_ERROR_INVALID_ARGUMENT, "a string has a NUL");
    return text.c_str();
}

/// The handle of a data set that C would also accept as NULL, with another meaning.
inline const rbm_dataset *present(const rbm_dataset *data) {
    if (!data) throw Error(RBM_ERROR_INVALID_ARGUMENT, "the Dataset has been moved from");
    return data;
}

inline std::optional<double> if_number(double value) {
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

inline std::vector<std::string> strings(rbm_strings list) {
    return std::vector<std::string>(list.items, list.items + list.count);
}

/// item(0), item(1) and so on.
template <class Item>
auto collect(std::size_t count, Item item) {
    std::vector<decltype(item(count))> items;
    items.reserve(count);
    for (std::size_t index = 0; index < count; index++) items.push_back(item(index));
    return items;
}

}  // namespace detail
}  // namespace rbm

#endif
