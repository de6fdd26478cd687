// Private to component.h: the compile-time check that a member has the type of its field macro.
//
// A member may be an array, whose items are then compared. Integers match integers and enums of
// their width, whatever the sign, and a float matches a vn_vec3. No compiler can look into a struct
// or a union, so a game's own vector type passes if its size fits. Two types have no kind of their
// own and may be listed by their bits: a 16-bit integer as bytes, and a double as 64 bits.
#ifndef VERNIER_FIELD_CHECK_H
#define VERNIER_FIELD_CHECK_H

#include <vernier/maths.h>

// An integer's class is its size in bytes. These are the other classes.
#define VN_CLASS_STRUCT_ 0
#define VN_CLASS_FLOAT_ (-1)
#define VN_CLASS_NONE_ (-2)

#define VN_MEMBER_(member) ((vn_self *)0)->member

// VN_FIELD_SIZE_ is the size of `member` in the struct vn_self, which must be made of `Item`s.
#ifdef __cplusplus

extern "C++" {
#include <type_traits>

template <class T> constexpr int vn_class_of_() {
    return std::is_same<T, float>::value || std::is_same<T, vn_vec3>::value ? VN_CLASS_FLOAT_
           : std::is_integral<T>::value || std::is_enum<T>::value           ? int(sizeof(T))
           : std::is_class<T>::value || std::is_union<T>::value             ? VN_CLASS_STRUCT_
                                                                            : VN_CLASS_NONE_;
}

template <class Item, class Member> constexpr uint32_t vn_field_size_() {
    using Whole = typename std::remove_reference<Member>::type;
    using T = typename std::remove_cv<typename std::remove_all_extents<Whole>::type>::type;
    constexpr bool by_bits =
        (std::is_same<Item, uint8_t>::value && vn_class_of_<T>() == 2) ||
        (std::is_same<Item, uint64_t>::value && std::is_same<T, double>::value);
    static_assert(sizeof(Whole) % sizeof(Item) == 0 &&
                      (vn_class_of_<Item>() == VN_CLASS_STRUCT_
                           ? std::is_same<T, Item>::value
                           : by_bits || vn_class_of_<T>() == vn_class_of_<Item>() ||
                                 vn_class_of_<T>() == VN_CLASS_STRUCT_),
                  "wrong type for this field macro");
    return sizeof(Whole);
}
}

#define VN_FIELD_SIZE_(Item, member) (vn_field_size_<Item, decltype(VN_MEMBER_(member))>())

#elif defined(__GNUC__)

// clang-format off

// The parameters of a function type give a name to each dimension's item, as an expression cannot
// hold a typedef. Arrays of more than three dimensions are checked by their size alone.
#define VN_FIELD_SIZE_(Item, member)                                                               \
    (sizeof(VN_MEMBER_(member)) + 0 * sizeof(void (*)(                                             \
        __typeof__(VN_MEMBER_(member)) *vn_a_, __typeof__(VN_ITEM_(*vn_a_)) *vn_b_,                \
        __typeof__(VN_ITEM_(*vn_b_)) *vn_c_, __typeof__(VN_ITEM_(*vn_c_)) *vn_d_,                  \
        char vn_wrong_type_for_this_field_macro_[                                                  \
            sizeof *vn_a_ % sizeof(Item) == 0 && VN_MATCHES_(Item, *vn_d_) ? 1 : -1])))

#define VN_MATCHES_(Item, x)                                                                       \
    (VN_IS_ARRAY_(x) || VN_BY_BITS_(Item, x) ||                                                    \
     (VN_CLASS_OF_(*(Item *)0) == VN_CLASS_STRUCT_                                                 \
          ? __builtin_types_compatible_p(__typeof__(x), Item)                                      \
          : VN_CLASS_OF_(x) == VN_CLASS_OF_(*(Item *)0) || VN_CLASS_OF_(x) == VN_CLASS_STRUCT_))

#define VN_BY_BITS_(Item, x)                                                                       \
    _Generic(*(Item *)0, uint8_t: VN_CLASS_OF_(x) == 2,                                            \
             uint64_t: __builtin_types_compatible_p(__typeof__(x), double), default: 0)

// An array's first item, or any other value itself. After a comma, an array decays to a pointer.
#define VN_ITEM_(x) (*__builtin_choose_expr(VN_IS_ARRAY_(x), x, &(x)))
#define VN_IS_ARRAY_(x) (!__builtin_types_compatible_p(__typeof__(x), __typeof__(((void)0, x))))

// __builtin_classify_type gives 1 to 4 for the integers, 12 for a struct and 13 for a union.
#define VN_CLASS_OF_(x)                                                                            \
    _Generic(x, float: VN_CLASS_FLOAT_, vn_vec3: VN_CLASS_FLOAT_,                                  \
             default: __builtin_classify_type(x) <= 4 ? (int)sizeof(x)                             \
                      : __builtin_classify_type(x) / 2 == 6 ? VN_CLASS_STRUCT_ : VN_CLASS_NONE_)

// clang-format on

#else

// Standard C can check only the size.
#define VN_FIELD_SIZE_(Item, member)                                                               \
    sizeof(char[sizeof(VN_MEMBER_(member)) % sizeof(Item) ? -1 : (int)sizeof(VN_MEMBER_(member))])

#endif

#endif
