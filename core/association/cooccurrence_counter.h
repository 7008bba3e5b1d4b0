#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace bridgerec {

// The number of co-occurrences of an element.
struct CooccurrenceCount {
  uint32_t count = 0;
};

// The number of co-occurrences of an element, and the sum of their weights in order of addition.
struct WeightedCooccurrenceCount {
  uint32_t count = 0;
  float weight = 0;
};

// A sparse accumulator that counts the elements which co-occur with one item or itemset at a time.
// Only construction takes time linear in the number of elements, so reuse it for every item.
// `Value` is CooccurrenceCount or WeightedCooccurrenceCount, and `Element` is uint32_t or a
// StrongIndex. Not thread-safe.
template <typename Value, typename Element = uint32_t>
class CooccurrenceCounter {
 public:
  // Creates an empty counter for the elements below `element_count`.
  explicit CooccurrenceCounter(size_t element_count)
      : values_(element_count), touched_elements_(element_count + 1) {}

  // Counts one co-occurrence of `element`.
  void Add(Element element)
    requires std::same_as<Value, CooccurrenceCount>
  {
    IncrementCount(element);
  }

  // Counts one co-occurrence of `element`, and adds `weight` to its sum.
  void Add(Element element, float weight)
    requires std::same_as<Value, WeightedCooccurrenceCount>
  {
    IncrementCount(element).weight += weight;
  }

  // Calls visit(element, value) for each element added since the previous call, in order of first
  // addition, and leaves the counter empty. `visit` must not use the counter.
  template <std::invocable<Element, Value> Visitor>
  void Drain(Visitor visit) {
    for (const Element element :
         std::span(touched_elements_).first(std::exchange(touched_count_, 0))) {
      visit(element, std::exchange(GetValue(element), {}));
    }
  }

 private:
  Value& GetValue(Element element) {
    if constexpr (std::integral<Element>) {
      return values_[element];
    } else {
      return values_[element.value()];
    }
  }

  // Branch-free, because whether an element is new is unpredictable: it always writes the slot
  // after the last touched element, and keeps that slot only for a new element.
  Value& IncrementCount(Element element) {
    Value& value = GetValue(element);
    touched_elements_[touched_count_] = element;
    touched_count_ += static_cast<size_t>(value.count++ == 0);
    return value;
  }

  std::vector<Value> values_;              // By element; zero unless touched.
  std::vector<Element> touched_elements_;  // Has one extra slot for IncrementCount.
  size_t touched_count_ = 0;
};

}  // namespace bridgerec
