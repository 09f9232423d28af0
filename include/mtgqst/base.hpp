/** @file
 * C++: exceptions, and the ownership of handles.
 */
#ifndef MTGQST_BASE_HPP
#define MTGQST_BASE_HPP

#include <mtgqst/base.h>

#include <exception>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

/** The C++ interface. */
namespace mtgqst
{

/** A failed call. `what()` names the cause. */
class error : public std::runtime_error
{
public:
    /** Takes a status other than #MTGQST_OK, and its cause. */
    error(mtgqst_status status, const std::string &cause) : runtime_error(cause), status_(status)
    {
    }

    /** Returns the kind of failure. */
    mtgqst_status status() const noexcept
    {
        return status_;
    }

private:
    mtgqst_status status_;
};

/** @cond */
namespace detail
{

/* Callbacks run on the caller's thread, so their exception waits here while the C code unwinds. */
inline std::exception_ptr &pending() noexcept
{
    static thread_local std::exception_ptr exception;
    return exception;
}

/* `user` is an array of functions, since the two callbacks of a moment model share it. */
template <class Request, size_t Index> int call_back(const Request *request, void *user) noexcept
{
    try {
        static_cast<std::function<void(const Request &)> *>(user)[Index](*request);
        return 0;
    } catch (...) {
        pending() = std::current_exception();
        return 1;
    }
}

/* The C functions cannot see how long an array is. */
template <class T> const T *sized(const std::vector<T> &values, size_t size, const char *name)
{
    if (values.size() != size)
        throw error(MTGQST_ERROR_ARGUMENT, std::string(name) + " has " +
                                               std::to_string(values.size()) + " entries, not " +
                                               std::to_string(size));
    return values.data();
}

template <class T>
const T *sized_or_null(const std::vector<T> &values, size_t size, const char *name)
{
    return values.empty() ? nullptr : sized(values, size, name);
}

} // namespace detail
/** @endcond */

/** Throws what a callback threw, or else an mtgqst::error, unless @p status is #MTGQST_OK. */
inline void check(mtgqst_status status)
{
    const std::exception_ptr thrown = detail::pending();
    detail::pending() = nullptr;
    if (status == MTGQST_ERROR_CALLBACK && thrown)
        std::rethrow_exception(thrown);
    if (status != MTGQST_OK)
        throw error(status, mtgqst_last_error());
}

/** Owns a C handle. It can be moved; the calls of one that was moved from throw. */
template <class T, void (*Destroy)(T *)> class handle
{
public:
    /** Returns the C handle, which stays owned by this. */
    T *get() const noexcept
    {
        return owned_.get();
    }

protected:
    /** Calls a C constructor. */
    template <class Create, class... Arguments> void create(Create function, Arguments... arguments)
    {
        T *made = nullptr;
        check(function(&made, arguments...));
        owned_.reset(made);
    }

private:
    struct deleter {
        void operator()(T *owned) const noexcept
        {
            Destroy(owned);
        }
    };
    std::unique_ptr<T, deleter> owned_;
};

} // namespace mtgqst

#endif
