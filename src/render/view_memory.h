#pragma once

#include <map>
#include <memory>
#include <typeindex>

namespace farsight {

// What passes keep for one view from frame to frame: one value of each type, made when first asked for. All are
// dropped when the view turns to another scene.
class ViewMemory {
public:
    template <class T>
    T& of() {
        std::shared_ptr<void>& value = values_[typeid(T)];
        if (!value) value = std::make_shared<T>();
        return *static_cast<T*>(value.get());
    }

private:
    std::map<std::type_index, std::shared_ptr<void>> values_;
};

} // namespace farsight
