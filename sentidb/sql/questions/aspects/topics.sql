-- One row is a member of a topic.
create or replace view sentidb.topics as
select c.name as corpus, t.topic, t.noun
from sentidb_store.topic_nouns as t
join sentidb_store.corpora as c using (corpus_id);

comment on view sentidb.topics is 'One row per member of a topic. Aspects count a topic''s members together.';
comment on column sentidb.topics.corpus is 'Name of the corpus.';
comment on column sentidb.topics.topic is 'Name of the topic, in lower case.';
comment on column sentidb.topics.noun is 'The member, in any language: an aspect, an expression, or an expression with its noun.';
